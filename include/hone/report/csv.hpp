// The trials as a CSV file.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// A spreadsheet runs text that starts like a formula, quoted or not, unless an apostrophe comes first.
// One that splits at semicolons or tabs ignores our quotes, so a formula could start after those too.
std::string csv_text(std::string_view text);

}  // namespace detail

// A header, then a row for each trial. Numbers read back exactly, and an inactive parameter is an empty cell.
void write_csv(const Results& trials, std::ostream& out);

void write_csv(const Results& trials, const std::filesystem::path& path);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/csv_impl.hpp>
#endif
