// What nearly every unit includes from other libraries. The project's own builds precompile it.
#pragma once

#include <algorithm>
#include <any>
#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include <hone/support/eigen.hpp>
#include <hone/support/fmt.hpp>
