// Statistics of one column, which skip its missing cells and count each row by its weight.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>

namespace hone::detail {

// With no cell to go by, every statistic is 0.
class ColumnValues {
 public:
  template <class = OnUse>
  ColumnValues(const Dataset& data, Eigen::Index column) {
    if (data.weights.size() > 0) check_length("weights", data.weights.size(), data.rows());
    cells_.reserve(to_size(data.rows()));
    for (Eigen::Index row = 0; row < data.rows(); ++row) {
      const double value = data.x(row, column);
      const double weight = weight_of(data.weights, row);
      has_missing_ |= is_nan(value);
      if (is_nan(value) || weight <= 0) continue;
      require(is_finite(value), "x is {} in row {}, column {}, but must be finite or missing", value, row, column);
      cells_.emplace_back(value, weight);
      total_ += weight;
    }
    if (cells_.empty()) cells_.emplace_back(0, total_ = 1);
  }

  bool has_missing() const { return has_missing_; }
  double min() const { return std::min_element(cells_.begin(), cells_.end())->first; }
  double max() const { return std::max_element(cells_.begin(), cells_.end())->first; }

  // Measured from one of the values, so that a constant column has no variance at all.
  double mean() const {
    double sum = 0;
    for (const auto& [value, weight] : cells_) sum += weight * (value - cells_.front().first);
    return cells_.front().first + sum / total_;
  }

  double variance() const {
    const double centre = mean();
    double sum = 0;
    for (const auto& [value, weight] : cells_) sum += weight * square(value - centre);
    return sum / total_;
  }

  // The mean of a window one average row wide. With equal weights, that interpolates between neighbours as NumPy does.
  template <class = OnUse>
  double quantile(double share) {
    sort();
    const double width = total_ / to_double(cells_.size());
    const double low = share * (total_ - width);
    double origin = 0;
    double sum = 0;
    for (double before = 0; const auto& [value, weight] : cells_) {
      if (before <= low) origin = value;
      if (before > low) sum += (value - origin) * std::clamp(low + width - before, 0.0, weight);
      before += weight;
    }
    return origin + sum / width;
  }

  // The distinct values, ascending, each with its weight.
  template <class = OnUse>
  std::vector<std::pair<double, double>> counts() {
    sort();
    std::vector<std::pair<double, double>> distinct;
    for (const auto& [value, weight] : cells_) {
      if (distinct.empty() || distinct.back().first != value) distinct.emplace_back(value, 0);
      distinct.back().second += weight;
    }
    return distinct;
  }

  // The lowest, on a tie.
  template <class = OnUse>
  double most_frequent() {
    const auto distinct = counts();
    return std::ranges::max_element(distinct, {}, &std::pair<double, double>::second)->first;
  }

 private:
  template <class = OnUse>
  void sort() {
    if (!std::exchange(sorted_, true)) std::sort(cells_.begin(), cells_.end());
  }

  std::vector<std::pair<double, double>> cells_;  // values and weights
  double total_ = 0;
  bool has_missing_ = false;
  bool sorted_ = false;
};

}  // namespace hone::detail
