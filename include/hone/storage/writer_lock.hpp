// The lock that gives a journal one writer at a time.
#pragma once

#include <cerrno>
#include <fcntl.h>
#include <memory>
#include <string>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

#include <hone/support/error.hpp>
#include <hone/support/posix.hpp>

namespace hone::detail {

[[noreturn]] inline void refuse_lock(const std::string& name, const auto& describe_holder) {
  if (errno != EACCES && errno != EAGAIN) fail("cannot lock {}: {}", name, last_system_error());
  fail("{} is being written by {}; load_trials can read it meanwhile", name, describe_holder());
}

#ifdef __linux__

// Bars every other writer of a file, in any process or container, and ends with this object or its process.
//
// A classic POSIX lock would go whenever the process closed any descriptor of the file. An open file description lock
// does not, but lives on in forked children. So the description is kept open by a memory mapping that children do not
// inherit, and by no descriptor.
class WriterLock {
 public:
  // `file` must be open for reading and writing, and share its description with no other descriptor.
  WriterLock(Descriptor file, const std::string& name) {
    struct flock region = first_bytes(least_length + ::getpid());
    if (::fcntl(file.get(), F_OFD_SETLK, &region) != 0) refuse_lock(name, [&] { return holder(file); });
    void* const page = ::mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE, file.get(), 0);
    if (page != MAP_FAILED) mapping_ = Mapping(page, Unmap{::getpid()});
    if (!mapping_ || ::madvise(page, 1, MADV_DONTFORK) != 0) fail("cannot lock {}: {}", name, last_system_error());
  }

  // A forked child has no part in this lock.
  void abandon() {}

 private:
  // Covers the bytes that any release of hone locks. The rest of the length is the writer's id, for messages only.
  static constexpr off_t least_length = off_t{1} << 30;

  struct Unmap {
    pid_t owner;  // in a forked child, the address may hold something else

    void operator()(void* page) const {
      if (::getpid() == owner) ::munmap(page, 1);
    }
  };
  using Mapping = std::unique_ptr<void, Unmap>;

  static struct flock first_bytes(off_t length) {
    struct flock region{};
    region.l_type = F_WRLCK;
    region.l_whence = SEEK_SET;
    region.l_len = length;
    return region;
  }

  static std::string holder(const Descriptor& file) {
    struct flock held = first_bytes(least_length);
    ::fcntl(file.get(), F_OFD_GETLK, &held);
    const off_t id = held.l_len > least_length ? held.l_len - least_length : held.l_pid;
    if (id == ::getpid())
      return fmt::format("another study in this program, or by process {} of another container", id);
    return id > 0 ? fmt::format("process {}", id) : "another process";
  }

  Mapping mapping_{nullptr, Unmap{0}};
};

#else

// Bars every other writer of a file. A forked child shares the lock until it calls `abandon`, runs a program or ends.
class WriterLock {
 public:
  WriterLock(Descriptor file, const std::string& name) : file_(std::move(file)) {
    if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) refuse_lock(name, [] { return "another study"; });
  }

  void abandon() { file_ = Descriptor(); }

 private:
  Descriptor file_;
};

#endif

}  // namespace hone::detail
