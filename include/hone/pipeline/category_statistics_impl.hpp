#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include <hone/linalg/moments.hpp>
#include <hone/pipeline/category_statistics.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/columns.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

HONE_INLINE double column_variance(const Dataset& data, Eigen::Index column) {
  ColumnValues values(data, column);
  if (!needs_encoding(data, column)) return values.variance();
  double total = 0;
  double squares = 0;
  for (const auto& [code, weight] : values.counts()) {
    total += weight;
    squares += square(weight);
  }
  return (1 - squares / square(total)) / 2;
}

HONE_INLINE double share_explained_by_categories(const Dataset& data, Eigen::Index column) {
  struct Sums {
    double weight = 0;
    double deviation = 0;
  };
  const double mean = mean_of(data.y, data.weights);
  std::map<double, Sums> categories;
  double rows = 0;
  double whole = 0;
  for (Eigen::Index row = 0; row < data.rows(); ++row) {
    const double weight = weight_of(data.weights, row);
    if (weight == 0) continue;
    Sums& sums = categories[data.x(row, column)];
    sums.weight += weight;
    sums.deviation += weight * (data.y[row] - mean);
    whole += weight * square(data.y[row] - mean);
    ++rows;
  }
  const double count = to_double(categories.size());
  if (count < 2 || count >= rows || whole == 0) return 0;
  double between = 0;
  for (const auto& [code, sums] : categories) between += square(sums.deviation) / sums.weight;
  return std::max(0.0, 1 - (1 - between / whole) * (rows - 2) / (rows - count));
}

HONE_INLINE double association_with_classes(const Dataset& data, Eigen::Index column) {
  std::map<double, double> categories;
  std::map<double, double> classes;
  std::map<std::pair<double, double>, double> both;
  double rows = 0;
  for (Eigen::Index row = 0; row < data.rows(); ++row) {
    const double weight = weight_of(data.weights, row);
    if (weight == 0) continue;
    categories[data.x(row, column)] += weight;
    classes[data.y[row]] += weight;
    both[{data.x(row, column), data.y[row]}] += weight;
    ++rows;
  }
  const std::size_t fewer = std::min(categories.size(), classes.size());
  if (fewer < 2) return 0;
  double phi_squared = -1;
  for (const auto& [cell, weight] : both)
    phi_squared += square(weight) / (categories[cell.first] * classes[cell.second]);
  const double by_chance = to_double((categories.size() - 2) * (classes.size() - 1)) / (rows - 1);
  return std::max(0.0, phi_squared - by_chance) / to_double(fewer - 1);
}

}  // namespace hone::detail
