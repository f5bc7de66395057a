// Text for people to read in a terminal.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include <hone/support/config.hpp>

namespace hone::detail {

// Control characters would break the row, or steer the terminal.
std::string one_line(std::string text);

std::string brief(double real);

std::string brief(std::span<const double> values);

std::string brief(std::chrono::duration<double> time);

std::string counted(std::size_t count, const char* thing);

inline bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/support/text_impl.hpp>
#endif
