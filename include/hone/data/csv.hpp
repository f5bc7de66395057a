// Reads delimited UTF-8 text as people and spreadsheets save it. Anything ambiguous is an error with line and column.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <hone/data/csv_options.hpp>
#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

// Text columns become codes 0, 1, 2... in sorted order of their levels. So do the names of classes.
Dataset read_csv(const std::filesystem::path& path, const CsvOptions& options = {});

// Reads the columns of `first` by name, with the same codes. An unseen category is missing. Every row is kept, and
// its target may be absent or unreadable, unless the options name the target.
Dataset read_csv_like(const Dataset& first, const std::filesystem::path& path, const CsvOptions& options = {});

// The same two for text in memory.
Dataset parse_csv(std::string_view text, const CsvOptions& options = {});
Dataset parse_csv_like(const Dataset& first, std::string_view text, const CsvOptions& options = {});

// A file to predict on, and the cells of some of its columns as it spells them.
struct RowsToPredict {
  Dataset data;
  std::vector<std::vector<std::string>> kept{};  // by column, then by row
};

namespace detail {

// As read_csv_like, but an unseen category gets a code after the known ones, so that it can be told from a gap.
RowsToPredict read_csv_with_unseen(const Dataset& first, const std::filesystem::path& path, const CsvOptions& options,
                                   const std::vector<std::string>& keep);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/data/csv_impl.hpp>
#endif
