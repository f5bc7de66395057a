#pragma once

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <fcntl.h>
#include <filesystem>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <unistd.h>

#include <hone/core/error.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/posix.hpp>

namespace hone::detail {

inline Descriptor open_regular_file(const std::filesystem::path& path, int flags) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0666));
  if (!file) fail("cannot open {}: {}", path.string(), last_system_error());
  struct stat status{};
  require(::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode), "{} is not a regular file", path.string());
  return file;
}

// Stops early if the file does not begin with `signature`, since a file given by mistake may be huge.
inline std::string read_file(const Descriptor& file, const std::string& name, std::string_view signature) {
  constexpr std::size_t chunk = std::size_t{1} << 16;
  std::string bytes;
  while (true) {
    const std::size_t size = bytes.size();
    bytes.resize(size + chunk);
    const auto count =
        uninterrupted([&] { return ::pread(file.get(), bytes.data() + size, chunk, static_cast<off_t>(size)); });
    if (count < 0) fail("cannot read {}: {}", name, last_system_error());
    bytes.resize(size + to_size(count));
    if (count == 0 || (size == 0 && bytes.size() == chunk && bytes.find(signature) == std::string::npos)) return bytes;
  }
}

// A file that only grows, and that only one writer can have open.
class LockedFile {
 public:
  explicit LockedFile(const std::filesystem::path& path)
      : path_(path), file_(open_regular_file(path, O_RDWR | O_CREAT)) {
    if (const pid_t writer = lock(); writer != 0) {
      fail("{} is being written by {}; load_trials can read it meanwhile", name(),
           writer == owner_ ? "another study in this program"
           : writer > 0     ? fmt::format("process {}", writer)
                            : "another process");
    }
  }

  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;

  ~LockedFile() {
    if (!file_ || ::getpid() != owner_) return;
    if (unsynced_) ::fsync(file_.get());
#ifdef F_OFD_SETLK
    struct flock all = range(F_UNLCK, 1, 0);
    ::fcntl(file_.get(), F_OFD_SETLK, &all);
#endif
  }

  std::string name() const { return path_.string(); }
  std::string read(std::string_view signature) const { return read_file(file_, name(), signature); }

  // Drops whatever follows `size`, and appends from there.
  void continue_at(std::size_t size) {
    size_ = static_cast<off_t>(size);
    if (::lseek(file_.get(), 0, SEEK_END) != size_ && ::ftruncate(file_.get(), size_) != 0) refuse(last_system_error());
    if (size > 0) return;
    const Descriptor folder(::open(std::filesystem::absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
    if (folder) ::fsync(folder.get());  // so that a new file's name survives a power cut too
  }

  // Once this returns, the bytes survive the process. A sync costs a thousand writes, so it comes once a second.
  void append(std::string_view bytes) {
    if (!failure_.empty()) refuse(failure_);  // a later record would make no sense without the lost one
    for (std::size_t done = 0; done < bytes.size();) {
      const auto count = uninterrupted([&] {
        return ::pwrite(file_.get(), bytes.data() + done, bytes.size() - done, size_ + static_cast<off_t>(done));
      });
      if (count < 0) {
        failure_ = last_system_error();
        [[maybe_unused]] const int mended = ::ftruncate(file_.get(), size_);  // or the next run drops the torn tail
        refuse(failure_);
      }
      done += to_size(count);
    }
    size_ += static_cast<off_t>(bytes.size());
    const auto now = std::chrono::steady_clock::now();
    unsynced_ = now - synced_ < std::chrono::seconds(1);
    if (unsynced_) return;
    if (::fsync(file_.get()) != 0 && errno != EINVAL) refuse(failure_ = last_system_error());
    synced_ = now;
  }

  void abandon() { file_ = Descriptor(); }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { fail("cannot write {}: {}", name(), cause); }

  static struct flock range(short type, off_t start, off_t length) {
    struct flock region{};
    region.l_type = type;
    region.l_whence = SEEK_SET;
    region.l_start = start;
    region.l_len = length;
    return region;
  }

  // Returns 0, or who else is writing: a process id, or -1 if that is unknown.
  // A POSIX lock dies with its process, but does not bar that process, and goes when it closes any copy of the file.
  // So a second lock, of the open file, marks the byte at the writer's id. A forked child can keep that one alive,
  // which is why it counts only while its process is.
  pid_t lock() const {
    struct flock first = range(F_WRLCK, 0, 1);
    if (::fcntl(file_.get(), F_SETLK, &first) != 0) {
      if (errno != EACCES && errno != EAGAIN) fail("cannot lock {}: {}", name(), last_system_error());
      return ::fcntl(file_.get(), F_GETLK, &first) == 0 && first.l_pid > 0 ? first.l_pid : -1;
    }
#ifdef F_OFD_SETLK
    struct flock own = range(F_WRLCK, 2 * static_cast<off_t>(owner_), 1);
    if (::fcntl(file_.get(), F_OFD_SETLK, &own) != 0 && (errno == EACCES || errno == EAGAIN)) return owner_;
    struct flock other = range(F_WRLCK, 2, 0);
    if (::fcntl(file_.get(), F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK) {
      const auto writer = static_cast<pid_t>(other.l_start / 2);
      if (writer > 0 && (::kill(writer, 0) == 0 || errno == EPERM)) return writer;
    }
#endif
    return 0;
  }

  std::filesystem::path path_;
  Descriptor file_;
  pid_t owner_ = ::getpid();
  off_t size_ = 0;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
  bool unsynced_ = false;
  std::string failure_;
};

}  // namespace hone::detail
