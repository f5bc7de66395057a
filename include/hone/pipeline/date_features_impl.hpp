#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <string>
#include <utility>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/date_features.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone {
namespace detail {

inline constexpr double seconds_per_day = 86'400;

struct DatePartInfo {
  const char* name;
  double period;  // of a part of the calendar
};

inline DatePartInfo info_of(DateFeatures::Part part) {
  constexpr std::array<DatePartInfo, 7> parts{
      {{"trend", 1}, {"minus", 1}, {"month", 12}, {"day of year", 366}, {"day", 31}, {"weekday", 7}, {"hour", 24}}};
  return parts[to_size(part)];
}

// Months and days count from 1, and Monday is 1. The hour has a fraction.
inline double calendar_part(double seconds, DateFeatures::Part part) {
  namespace chrono = std::chrono;
  using Part = DateFeatures::Part;
  constexpr double furthest = 1e12;  // some 31,000 years, within the range of std::chrono::year
  if (magnitude_bits(seconds) > magnitude_bits(furthest)) fail("DateFeatures: {} seconds is no date", seconds);
  const double whole_days = std::floor(seconds / seconds_per_day);
  if (part == Part::hour) return (seconds - whole_days * seconds_per_day) / 3600;
  const chrono::sys_days day{chrono::days(static_cast<int>(whole_days))};
  if (part == Part::weekday) return chrono::weekday(day).iso_encoding();
  const chrono::year_month_day date(day);
  if (part == Part::day_of_year) return to_double((day - chrono::sys_days(date.year() / 1 / 1)).count() + 1);
  return part == Part::month ? static_cast<unsigned>(date.month()) : static_cast<unsigned>(date.day());
}

inline double date_feature(const DateFeatures::Feature& feature, const Eigen::MatrixXd& x, Eigen::Index row) {
  const double seconds = x(row, feature.column);
  if (is_nan(seconds)) return seconds;
  if (feature.part == DateFeatures::Part::trend) return (seconds - feature.origin) / seconds_per_day;
  if (feature.part == DateFeatures::Part::difference) return (seconds - x(row, feature.other)) / seconds_per_day;
  const double value = calendar_part(seconds, feature.part);
  if (feature.wave == DateFeatures::Wave::none) return value;
  const double angle = 2 * std::numbers::pi * value / info_of(feature.part).period;
  return feature.wave == DateFeatures::Wave::sine ? std::sin(angle) : std::cos(angle);
}

inline bool part_varies(const Dataset& data, Eigen::Index column, DateFeatures::Part part) {
  std::optional<double> first;
  for (Eigen::Index row = 0; row < data.rows(); ++row) {
    if (is_nan(data.x(row, column)) || weight_of(data.weights, row) == 0) continue;
    const double value = calendar_part(data.x(row, column), part);
    if (first && value != *first) return true;
    first = value;
  }
  return false;
}

}  // namespace detail

HONE_INLINE Eigen::MatrixXd DateFeatures::Model::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("DateFeatures", x, inputs);
  Eigen::MatrixXd all = detail::uninitialised(x.rows(), std::ssize(passed) + std::ssize(features));
  double* cell = all.data();
  for (const Eigen::Index column : passed) cell = std::copy_n(x.data() + column * x.rows(), x.rows(), cell);
  for (const Feature& feature : features) {
    for (Eigen::Index row = 0; row < x.rows(); ++row) *cell++ = detail::date_feature(feature, x, row);
  }
  return all;
}

HONE_INLINE Columns DateFeatures::Model::columns(const Columns& input) const {
  Columns output;
  for (const Eigen::Index column : passed) output.push_back(input[detail::to_size(column)]);
  for (const Feature& feature : features) {
    std::string name = input[detail::to_size(feature.column)].name + ' ' + detail::info_of(feature.part).name;
    if (feature.part == Part::difference) name += ' ' + input[detail::to_size(feature.other)].name;
    if (feature.wave != Wave::none) name += feature.wave == Wave::sine ? " sine" : " cosine";
    output.push_back({std::move(name)});
  }
  return output;
}

HONE_INLINE DateFeatures::Model DateFeatures::fit(const Dataset& data) const {
  constexpr std::size_t most_partners = 7;  // of the columns before it, so that many columns give no square of features
  detail::check_described(data);
  Model model{data.x.cols()};
  Rows dates;
  for (Eigen::Index column = 0; column < data.x.cols(); ++column)
    (!data.columns.empty() && data.columns[detail::to_size(column)].is_date ? dates : model.passed).push_back(column);
  for (const Eigen::Index column : dates) {
    if (trend) model.features.push_back({.column = column, .origin = detail::ColumnValues(data, column).min()});
    for (const Part part : {Part::month, Part::day_of_year, Part::day_of_month, Part::weekday, Part::hour}) {
      if (!calendar || !detail::part_varies(data, column, part)) continue;
      model.features.push_back({column, part, cyclic ? Wave::sine : Wave::none});
      if (cyclic) model.features.push_back({column, part, Wave::cosine});
    }
  }
  for (std::size_t i = 0; differences && i < dates.size(); ++i) {
    for (std::size_t j = i - std::min(i, most_partners); j < i; ++j)
      model.features.push_back({.column = dates[i], .part = Part::difference, .other = dates[j]});
  }
  return model;
}

HONE_INLINE CppText DateFeatures::cpp() const { return cpp_struct("hone::DateFeatures", *this); }

}  // namespace hone
