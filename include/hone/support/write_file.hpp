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

// A file that is already there is replaced only once the new one is whole, and a failure leaves no part of one.
inline void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  std::error_code error;
  const bool replacing = fs::is_regular_file(fs::symlink_status(path, error));
  const fs::path draft = replacing ? fs::path(path) += ".hone-draft" : path;
  const bool own_draft = replacing || !fs::exists(fs::symlink_status(path, error));  // and not a device or a link
  std::error_code ignored;
  errno = 0;
  std::ofstream out(draft, std::ios::binary);
  if (out && replacing) fs::permissions(draft, fs::status(path).permissions(), error);
  try {
    if (out) write(out);
  } catch (...) {
    out.close();
    if (own_draft) fs::remove(draft, ignored);
    throw;
  }
  out.close();
  error = out ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
  if (!error && replacing) fs::rename(draft, path, error);
  if (!error) return;
  if (own_draft) fs::remove(draft, ignored);
  fail("cannot write {}: {}", path.string(), error.message());
}

}  // namespace hone::detail
