// Text for people to read in a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>

#include <hone/support/config.hpp>

namespace hone::detail {

// Control characters would break the row, or steer the terminal.
std::string one_line(std::string text);

std::string brief(double real);

std::string brief(std::span<const double> values);

std::string brief(std::chrono::duration<double> time);

std::string counted(std::size_t count, const char* thing);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/support/text_impl.hpp>
#endif
