// Tells a column of dates from one of categories, and settles whether its days or its months come first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include <hone/data/csv/date.hpp>
#include <hone/data/csv/table.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

class CsvDateColumn {
 public:
  // Surveys the column. `table` must outlive it.
  CsvDateColumn(const CsvTable& table, std::size_t column) : table_(&table), column_(column) {
    for (std::size_t row = 0; row < table.rows(); ++row) survey(row);
  }

  // Months alone and times alone look like many codes and scores, so they count only if every cell is one.
  bool holds_dates() const {
    return whole_dates_ > 0 ? whole_dates_ >= partial_dates_ + words_ : partial_dates_ > 0 && words_ == 0 && !mixed_;
  }

  // Fills in the seconds, and returns whether days came first, if that was settled. The order that the user has `named`
  // goes before the column's own cells, and those before the order that the column had `earlier`, in another file.
  std::optional<bool> read(std::span<double> values, std::optional<bool> named, std::optional<bool> earlier) const {
    if (word_) {
      reject(*word_, "is not a date. Correct it, add it to `missing`, or list the column in `categorical` or `drop`");
    }
    if (mixed_) reject(*mixed_, "is a time or a month alone, among dates, or the reverse");
    const std::optional<bool> day_first = named ? named : own_order(earlier);
    for (std::size_t row = 0; row < values.size(); ++row) {
      const DateReadings readings =
          is_listed_as_missing(row) ? DateReadings{} : DateParser::parse(table_->cell(row, column_));
      const std::optional<double> seconds = readings.read(day_first.value_or(true));
      if (!seconds && readings.is_date()) reject(row, "is not a date in the order that `day_first` names");
      values[row] = seconds.value_or(not_a_number);
    }
    return day_first;
  }

 private:
  // The user's own spellings may be dates, such as 9999-12-31.
  bool is_listed_as_missing(std::size_t row) const {
    return table_->has_own_missing() && table_->is_missing(table_->cell(row, column_), true);
  }

  void survey(std::size_t row) {
    const std::string_view text = table_->cell(row, column_);
    const auto note = [&](std::optional<std::size_t>& first) { first = first.value_or(row); };
    if (is_listed_as_missing(row)) return;
    const DateReadings readings = DateParser::parse(text);
    if (!readings.is_date()) {
      if (table_->is_missing(text, true) || is_missing_date(text)) return;
      ++words_;
      return note(word_);
    }
    ++(readings.extent == DateReadings::Extent::day ? whole_dates_ : partial_dates_);
    extent_ = extent_.value_or(readings.extent);
    if (readings.extent != extent_) note(mixed_);
    if (readings.day_first != readings.month_first)
      note(!readings.month_first ? only_day_first_ : !readings.day_first ? only_month_first_ : either_);
  }

  std::optional<bool> own_order(std::optional<bool> earlier) const {
    if (only_day_first_ && only_month_first_) {
      reject(std::max(*only_day_first_, *only_month_first_),
             "has its day and month in another order than the dates above it");
    }
    if (only_day_first_ || only_month_first_) return only_day_first_.has_value();
    if (either_ && !earlier) {
      reject(*either_,
             "could have the day or the month first, and no date in the column shows which: set `day_first` to true "
             "or false");
    }
    return earlier;
  }

  [[noreturn]] void reject(std::size_t row, std::string_view why) const { table_->reject(row, column_, why); }

  const CsvTable* table_;
  std::size_t column_;
  std::size_t whole_dates_ = 0;
  std::size_t partial_dates_ = 0;
  std::size_t words_ = 0;
  std::optional<DateReadings::Extent> extent_;  // of the first date

  // The first row with each kind of cell.
  std::optional<std::size_t> word_;
  std::optional<std::size_t> mixed_;             // of another extent
  std::optional<std::size_t> only_day_first_;    // 25/12/2020
  std::optional<std::size_t> only_month_first_;  // 12/25/2020
  std::optional<std::size_t> either_;            // 03/04/2020
};

}  // namespace hone::detail
