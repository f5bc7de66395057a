// The files that a forked process finds open.
#pragma once

#include <array>
#include <charconv>
#include <climits>
#include <dirent.h>
#include <fcntl.h>
#include <string>
#include <string_view>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>

#include <hone/support/posix.hpp>

namespace hone::detail {

#ifdef __linux__
inline constexpr const char* descriptor_folder = "/proc/self/fd/";
#else
inline constexpr const char* descriptor_folder = "/dev/fd/";
#endif

inline std::vector<int> open_descriptors() {
  std::vector<int> numbers;
  DIR* const listing = ::opendir(descriptor_folder);
  if (listing == nullptr) return numbers;
  while (const dirent* entry = ::readdir(listing)) {
    const std::string_view name = entry->d_name;
    int number = -1;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (number >= 0 && number != ::dirfd(listing)) numbers.push_back(number);
  }
  ::closedir(listing);
  return numbers;
}

// Unlike dup, it gives a new open file description, with its own offset and flags.
inline Descriptor reopen(int number, int flags) {
#ifdef F_GETPATH  // macOS, where opening /dev/fd/N is a dup
  std::array<char, PATH_MAX> path{};
  return Descriptor(::fcntl(number, F_GETPATH, path.data()) == -1 ? -1 : ::open(path.data(), flags));
#else
  return Descriptor(::open((descriptor_folder + std::to_string(number)).c_str(), flags));
#endif
}

// An open file that has an offset. Standard output and error are left out, since they are only ever logs.
struct SeekableFile {
  int number;
  int flags;
  off_t offset;
  off_t size;

  bool may_be_a_log_or_data() const { return (flags & (O_ACCMODE | O_APPEND)) == O_RDWR && offset == size; }
};

inline std::vector<SeekableFile> seekable_files() {
  std::vector<SeekableFile> files;
  for (const int number : open_descriptors()) {
    struct stat status{};
    if (number == STDOUT_FILENO || number == STDERR_FILENO || ::fstat(number, &status) != 0) continue;
    const off_t offset = ::lseek(number, 0, SEEK_CUR);
    if (offset >= 0 && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) || S_ISBLK(status.st_mode)))
      files.push_back({number, ::fcntl(number, F_GETFL), offset, status.st_size});
  }
  return files;
}

// Readers need an offset each. Writers of a log need to share one, or they would overwrite each other. A file that is
// open for both, and has just been written, could be either. Append mode serves both, so it has that while this lives.
class AppendMode {
 public:
  explicit AppendMode(int workers) {
    if (workers < 2) return;
    for (const SeekableFile& file : seekable_files()) {
      if (file.may_be_a_log_or_data() && file.size > 0 && ::fcntl(file.number, F_SETFL, file.flags | O_APPEND) == 0)
        files_.push_back(file);
    }
  }

  AppendMode(const AppendMode&) = delete;
  AppendMode& operator=(const AppendMode&) = delete;

  ~AppendMode() {
    for (const SeekableFile& file : files_) {
      if (::fcntl(file.number, F_GETFL) != (file.flags | O_APPEND)) continue;  // the program has closed it
      ::fcntl(file.number, F_SETFL, file.flags);
      if (::lseek(file.number, 0, SEEK_CUR) >= file.offset) ::lseek(file.number, 0, SEEK_END);
    }
  }

 private:
  std::vector<SeekableFile> files_;
};

// A fork shares each file's offset with the parent, so a read in one process would move it for all the others.
inline void unshare_read_offsets() {
  for (const SeekableFile& file : seekable_files()) {
    if ((file.flags & O_ACCMODE) == O_WRONLY || file.may_be_a_log_or_data()) continue;
    const auto [number, flags, offset, size] = file;
    const Descriptor own = reopen(number, flags & (O_ACCMODE | O_APPEND | O_SYNC));
    if (!own || ::lseek(own.get(), offset, SEEK_SET) != offset) continue;
    const int descriptor_flags = ::fcntl(number, F_GETFD);
    ::fcntl(own.get(), F_SETFL, flags);
    ::dup2(own.get(), number);
    ::fcntl(number, F_SETFD, descriptor_flags);
  }
}

}  // namespace hone::detail
