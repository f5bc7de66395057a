// The options of the CSV reader.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hone {

// A column by its name, in any case, or by its position: 0 is the first, and -1 the last.
struct ColumnKey {
  ColumnKey(const char* column_name) : name(column_name) {}
  ColumnKey(std::string column_name) : name(std::move(column_name)) {}
  ColumnKey(int column_position) : position(column_position) {}

  std::string name{};
  std::optional<int> position{};
};

// The delimiter, decimal mark, header and order of dates are detected from the file unless they are set.
struct CsvOptions {
  std::optional<ColumnKey> target{};
  std::optional<ColumnKey> weights{};
  std::optional<ColumnKey> groups{};
  std::vector<ColumnKey> drop{};
  std::vector<ColumnKey> categorical{};  // columns to read as text, even where they hold numbers or dates
  std::optional<char> delimiter{};
  std::optional<char> decimal{};
  std::optional<bool> header{};
  std::size_t skip_lines = 0;
  std::optional<std::vector<std::string>> missing{};  // replaces the usual spellings; a blank is always missing
  bool skip_unlabelled = false;                       // leaves out rows with no target, which are otherwise an error
  std::size_t max_bytes = std::size_t{2} << 30;
  std::optional<bool> day_first{};  // whether 03/04/2020 is in April
};

}  // namespace hone
