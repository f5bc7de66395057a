// The fmt library, with a plain message if it is missing.
#pragma once

#if !__has_include(<fmt/format.h>)
#error "hone needs fmt 9 or later. On Debian and Ubuntu, install libfmt-dev and link with -lfmt."
#endif

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace hone::detail {

// Appends to a comma-separated list.
inline void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace hone::detail
