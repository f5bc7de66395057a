// Reading, writing and syncing regular files.
#pragma once

#include <cerrno>
#include <cstddef>
#include <fcntl.h>
#include <filesystem>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <unistd.h>

#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/posix.hpp>

namespace hone::detail {

// A relative path counts from `folder`.
inline Descriptor open_regular_file(const std::filesystem::path& path, int flags, int folder = AT_FDCWD) {
  Descriptor file(::openat(folder, path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0666));
  if (!file) fail("cannot open {}: {}", path.string(), last_system_error());
  struct stat status{};
  require(::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode), "{} is not a regular file", path.string());
  return file;
}

inline constexpr std::size_t read_chunk_size = std::size_t{1} << 16;

// Empty at the end of the file.
inline std::string read_chunk(const Descriptor& file, const std::string& name, std::size_t offset) {
  std::string bytes(read_chunk_size, '\0');
  const auto count =
      uninterrupted([&] { return ::pread(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
  if (count < 0) fail("cannot read {}: {}", name, last_system_error());
  bytes.resize(to_size(count));
  return bytes;
}

// Stops early if the file does not begin with `signature`, since a file given by mistake may be huge.
inline std::string read_file(const Descriptor& file, const std::string& name, std::string_view signature) {
  std::string bytes = read_chunk(file, name, 0);
  if (bytes.size() == read_chunk_size && bytes.find(signature) == std::string::npos) return bytes;
  for (std::string chunk; !(chunk = read_chunk(file, name, bytes.size())).empty();) bytes += chunk;
  return bytes;
}

// False on failure, with the cause in errno.
inline bool write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto count = uninterrupted([&] { return ::write(file.get(), bytes.data(), bytes.size()); });
    if (count < 0) return false;
    bytes.remove_prefix(to_size(count));
  }
  return true;
}

// False on failure too. On macOS, fsync stops at the drive's cache, but is all that some file systems offer.
inline bool sync_to_drive(const Descriptor& file) {
#ifdef F_FULLFSYNC
  if (::fcntl(file.get(), F_FULLFSYNC) != -1) return true;
#endif
  return ::fsync(file.get()) == 0 || errno == EINVAL;
}

// Which file it is, and what shows that it has changed. All is 0 for a file that is not there.
struct FileStamp {
  dev_t device = 0;
  ino_t inode = 0;
  off_t size = 0;
  time_t changed_seconds = 0;  // the status change time, which unlike the modification time cannot be set back
  long changed_nanoseconds = 0;

  static FileStamp of(const Descriptor& file) {
    struct stat status{};
    return ::fstat(file.get(), &status) == 0 ? of(status) : FileStamp{};
  }

  static FileStamp of(const std::filesystem::path& path, int folder) {
    struct stat status{};
    return ::fstatat(folder, path.c_str(), &status, 0) == 0 ? of(status) : FileStamp{};
  }

  static FileStamp of(const struct stat& status) {
#ifdef __APPLE__
    const timespec changed = status.st_ctimespec;
#else
    const timespec changed = status.st_ctim;
#endif
    return {status.st_dev, status.st_ino, status.st_size, changed.tv_sec, changed.tv_nsec};
  }

  bool is_same_file(const FileStamp& other) const { return device == other.device && inode == other.inode; }
  bool operator==(const FileStamp&) const = default;
};

}  // namespace hone::detail
