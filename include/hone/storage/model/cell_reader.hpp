// Reads raw cells, one at a time, as the numbers that a saved model was fitted on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <hone/data/csv/cell.hpp>
#include <hone/data/csv/date.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/names.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// For one column. A missing cell is NaN, and an unseen category is empty. Several threads may use it at once.
class CellReader {
 public:
  // `column` must outlive it.
  explicit CellReader(const ColumnInfo& column) : column_(&column), levels_(column.levels, loose_category) {
    levels_.index_loose_forms();
  }

  std::optional<double> read(std::string_view text) const {
    text = trim_blanks(text);
    if (column_->is_categorical()) return read_category(text);
    if (!column_->missing.empty() && is_missing(text)) return not_a_number;  // it may be a number, such as -999
    return column_->is_date ? read_date(text) : read_number(text);
  }

  std::optional<double> read(double number) const {
    if (is_nan(number)) return number;
    if (column_->is_categorical() || !column_->missing.empty()) {
      const std::string text = fmt::format("{}", number);
      if (column_->is_categorical() || is_missing(text)) return read(text);
    }
    if (!is_finite(number)) reject(fmt::format("{}", number), "is not a finite number");
    return number;
  }

 private:
  bool is_missing(std::string_view text) const {
    if (column_->missing.empty()) return is_usual_missing(text, !column_->is_categorical());
    return std::ranges::find(column_->missing, text) != column_->missing.end();
  }

  // NA may be missing while Na is sodium, so only a category that is spelt exactly goes before a missing cell.
  std::optional<double> read_category(std::string_view text) const {
    const std::optional<std::size_t> code = levels_.find_one(text);
    if ((!code || column_->levels[*code] != text) && is_missing(text)) return not_a_number;
    return code ? std::optional(to_double(*code)) : std::nullopt;
  }

  double read_number(std::string_view text) const {
    if (const std::optional<double> plain = parse_plain_number(text)) return *plain;
    const std::optional<double> with_point = parse_number(text, '.');
    const std::optional<double> with_comma = parse_number(text, ',');
    if (with_point && with_comma && *with_point != *with_comma && text.find(',') != std::string_view::npos)
      reject(text, "could hold a decimal mark or a thousands mark: write it without the comma");
    if (with_point || with_comma) return with_point ? *with_point : *with_comma;
    if (!is_missing(text)) reject(text, "is not a finite number");
    return not_a_number;
  }

  double read_date(std::string_view text) const {
    const DateReadings readings = DateParser::parse(text);
    if (!readings.is_date()) {
      if (!is_missing(text) && !is_missing_date(text)) reject(text, "is not a date");
      return not_a_number;
    }
    if (!column_->day_first && readings.day_first && readings.month_first && readings.day_first != readings.month_first)
      reject(text, "could have the day or the month first: write the year first, as in 2020-03-04");
    const std::optional<double> seconds = readings.read(column_->day_first.value_or(readings.day_first.has_value()));
    if (!seconds) reject(text, "has its day and month in another order than the dates in training");
    return *seconds;
  }

  [[noreturn]] void reject(std::string_view text, std::string_view why) const {
    fail("column {}: {} {}", excerpt(column_->name), excerpt(text), why);
  }

  const ColumnInfo* column_;
  NameIndex levels_;
};

}  // namespace hone::detail
