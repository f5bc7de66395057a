// The summary of a search.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <fmt/ranges.h>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// Each part of the summary is a heading and its text.
using SummaryLines = std::vector<std::pair<std::string, std::string>>;

SummaryLines summary_lines(const Results& trials);

}  // namespace detail

// What a person wants to know of a search, in a few lines.
std::string summary(const Results& trials);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/summary_impl.hpp>
#endif
