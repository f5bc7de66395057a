#pragma once

#include <hone/minimize.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

HONE_INLINE Options with_direction(Options options, Direction direction) {
  for (const Direction stated : options.direction.stated()) {
    require(stated == direction,
            "the option direction is {}, which contradicts the call to {}; `optimize` follows the option",
            to_string(stated), to_string(direction));
  }
  if (options.direction.stated().empty()) options.direction = direction;
  return options;
}

}  // namespace hone::detail
