// The journal's file.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <fcntl.h>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <unistd.h>
#include <utility>

#include <hone/storage/file.hpp>
#include <hone/storage/writer_lock.hpp>
#include <hone/support/error.hpp>
#include <hone/support/posix.hpp>

namespace hone::detail {

// A file that only grows, and that only one writer can have open.
//
// Editors, sync tools and people ignore the lock, so the contents are also kept in memory. If the path comes to name no
// file, or one with only the beginning of the contents, the rest is written again. A file with anything else is left
// alone: the contents go to a rescue file, and every further call throws an error that names it.
class LockedFile {
 public:
  // Reads no further than the beginning if that lacks `signature`.
  LockedFile(const std::filesystem::path& path, std::string_view signature) : path_(path) {
    open();
    absolute_path_ = std::filesystem::absolute(path);
    stamp_ = FileStamp::of(file_);
    contents_ = read_file(file_, name(), signature);
  }

  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;

  ~LockedFile() {
    if (unsynced_ && ::getpid() == owner_) sync_to_drive(file_);
  }

  std::string name() const { return path_.string(); }
  std::string_view contents() const { return contents_; }

  // Drops whatever follows `size`.
  void continue_at(std::size_t size) {
    if (size < contents_.size()) {
      require(FileStamp::of(file_) == stamp_, "{} changed while it was being read, and was left as it is", name());
      if (::ftruncate(file_.get(), static_cast<off_t>(size)) != 0) refuse(last_system_error());
      contents_.resize(size);
      take_stamp();
    }
    if (size == 0) sync_folder();
  }

  // Once this returns, the bytes survive the process. A sync costs a thousand writes, so it comes once a second.
  void append(std::string_view bytes) {
    check_path(/*compare_anyway=*/false);
    if (!write_all(file_, bytes)) {
      const std::string cause = last_system_error();
      // If this fails too, the next run drops the torn tail.
      [[maybe_unused]] const int mended = ::ftruncate(file_.get(), static_cast<off_t>(contents_.size()));
      refuse(cause);
    }
    contents_ += bytes;
    take_stamp();
    unsynced_ = uncompared_ = true;
    if (std::chrono::steady_clock::now() - synced_ >= std::chrono::seconds(1)) sync();
  }

  // For bytes that `append` has refused. Does nothing unless there is a rescue file.
  void append_to_rescue(std::string_view bytes) {
    if (!rescue_ || ::getpid() != owner_ || (write_all(rescue_, bytes) && sync_to_drive(rescue_))) return;
    failure_ += fmt::format(", except the latest: {}", last_system_error());
    rescue_ = Descriptor();
    throw Error(failure_);
  }

  // Once this returns, the contents are on the drive, under the path. It compares every byte, because a file system
  // with coarse times can hide a rewrite of the same size.
  void flush() {
    check_path(/*compare_anyway=*/std::exchange(uncompared_, false));
    if (unsynced_) sync();
  }

  void abandon() {
    file_ = Descriptor();
    lock_->abandon();
  }

 private:
  // So that a relative path keeps its meaning when the program changes its working directory.
  static Descriptor open_working_directory() {
#ifdef O_PATH
    return Descriptor(::open(".", O_PATH | O_CLOEXEC));
#else
    return Descriptor(::open(".", O_RDONLY | O_CLOEXEC));
#endif
  }

  // With O_APPEND, no write can land on bytes that someone else has put there.
  void open() {
    Descriptor file = open_regular_file(path_, O_RDWR | O_CREAT | O_APPEND, base_.get());
    Descriptor to_lock = open_regular_file(path_, O_RDWR, base_.get());
    require(FileStamp::of(file).is_same_file(FileStamp::of(to_lock)), "{} was replaced while it was being opened",
            name());
    lock_ = WriterLock(std::move(to_lock), name());
    file_ = std::move(file);
  }

  // With the size that the file should have, so that the next check notices if another write came in between.
  void take_stamp() {
    stamp_ = FileStamp::of(file_);
    stamp_.size = static_cast<off_t>(contents_.size());
  }

  void check_path(bool compare_anyway) {
    if (::getpid() != owner_) fail("cannot write {} from a forked copy of the process that opened it", name());
    if (!failure_.empty()) throw Error(failure_);  // a later record would make no sense without the lost one
    const FileStamp found = FileStamp::of(path_, base_.get());
    if (found == stamp_ && !compare_anyway) return;
    try {
      if (!found.is_same_file(stamp_)) {
        open();
        sync_folder();
      }
      write_what_is_missing();
    } catch (const Error& error) {
      failure_ = fmt::format("{}. {}", error.what(), rescue());
      throw Error(failure_);
    }
  }

  void write_what_is_missing() {
    std::string_view missing = contents_;
    for (std::string chunk; !(chunk = read_chunk(file_, name(), contents_.size() - missing.size())).empty();) {
      require(missing.starts_with(chunk), "{} was changed by something else during the search, and was left as it is",
              name());
      missing.remove_prefix(chunk.size());
    }
    if (!write_all(file_, missing)) refuse(last_system_error());
    unsynced_ = unsynced_ || !missing.empty();
    take_stamp();
  }

  // Writes the contents to a new file beside the path, or else in the temporary folder. Says where.
  std::string rescue() {
    std::error_code no_folder;
    std::string cause;
    for (const auto& folder : {absolute_path_.parent_path(), std::filesystem::temp_directory_path(no_folder)}) {
      std::string rescue_path = (folder / path_.filename()).string() + ".rescued-XXXXXX";
      Descriptor file(::mkostemp(rescue_path.data(), O_CLOEXEC));
      if (file && write_all(file, contents_) && sync_to_drive(file)) {
        rescue_ = std::move(file);
        return fmt::format("Every finished trial is in {}", rescue_path);
      }
      cause = last_system_error();
      if (file) ::unlink(rescue_path.c_str());
    }
    return fmt::format("The trials could not be saved elsewhere either: {}", cause);
  }

  void sync() {
    if (!sync_to_drive(file_)) refuse(last_system_error());
    synced_ = std::chrono::steady_clock::now();
    unsynced_ = false;
  }

  // So that a new file's name survives a power cut too.
  void sync_folder() const {
    const Descriptor folder(::openat(base_.get(), (path_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
    if (folder) sync_to_drive(folder);
  }

  [[noreturn]] void refuse(const std::string& cause) {
    failure_ = fmt::format("cannot write {}: {}", name(), cause);
    throw Error(failure_);
  }

  std::filesystem::path path_;
  std::filesystem::path absolute_path_;
  Descriptor base_ = open_working_directory();
  Descriptor file_;
  std::optional<WriterLock> lock_;
  pid_t owner_ = ::getpid();

  std::string contents_;
  FileStamp stamp_;
  std::chrono::steady_clock::time_point synced_ = std::chrono::steady_clock::now();
  bool unsynced_ = false;
  bool uncompared_ = false;

  std::string failure_;
  Descriptor rescue_;
};

}  // namespace hone::detail
