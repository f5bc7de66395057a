#pragma once

#if !__has_include(<nlohmann/json.hpp>)
#error "hone needs nlohmann/json 3.10 or later. On Debian and Ubuntu, install nlohmann-json3-dev."
#endif

#include <nlohmann/json.hpp>
