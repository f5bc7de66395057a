// The trials as a table of text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// The best trial, or with several objectives the Pareto front.
std::vector<std::size_t> winners(const Results& results);

}  // namespace detail

// Every trial in order, or the `top` best, which with several objectives means front by front.
std::string table(const Results& trials, std::optional<std::size_t> top = {});

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/table_impl.hpp>
#endif
