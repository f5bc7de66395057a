#pragma once

#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

HONE_INLINE void throw_error(fmt::string_view message, fmt::format_args arguments) {
  throw Error(fmt::vformat(message, arguments));
}

}  // namespace hone::detail
