// nlohmann/json, with a plain message if it is missing.
#pragma once

#if !__has_include(<nlohmann/json.hpp>)
#error "hone needs nlohmann/json 3.10 or later. On Debian and Ubuntu, install nlohmann-json3-dev."
#endif

#include <nlohmann/json.hpp>

namespace hone::detail {

// It keeps members in the order in which they were added.
using Json = nlohmann::ordered_json;

}  // namespace hone::detail
