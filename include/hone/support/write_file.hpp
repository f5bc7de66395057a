// Writing a file without harming an earlier one.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <ostream>
#include <system_error>

#include <hone/support/error.hpp>

namespace hone::detail {

// A file that is already there is replaced only once the new one is whole.
inline void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  std::error_code error;
  const bool replacing = fs::is_regular_file(fs::symlink_status(path, error));
  const fs::path draft = replacing ? fs::path(path) += ".hone-draft" : path;
  errno = 0;
  std::ofstream out(draft, std::ios::binary);
  if (out && replacing) fs::permissions(draft, fs::status(path).permissions(), error);
  if (out) write(out);
  out.close();
  error = out ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
  if (!error && replacing) fs::rename(draft, path, error);
  if (!error) return;
  std::error_code ignored;
  if (replacing) fs::remove(draft, ignored);
  fail("cannot write {}: {}", path.string(), error.message());
}

}  // namespace hone::detail
