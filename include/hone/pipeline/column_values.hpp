// Statistics of one column, which skip its missing cells and count each row by its weight.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/linalg/sorting.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// It may be a view of the data, and must not outlive it. If no cell counts, every statistic is 0.
class ColumnValues {
 public:
  using Counts = std::vector<std::pair<double, double>>;

  ColumnValues(const Dataset& data, Eigen::Index column) : ColumnValues(data.x, column, data.weights) {}

  ColumnValues(const Eigen::MatrixXd& x, Eigen::Index column, const Eigen::VectorXd& weights)
      : cells_(x.data() + column * x.rows(), to_size(x.rows())) {
    if (weights.size() > 0) check_length("weights", weights.size(), x.rows());
    if (weights.size() == 0 && x.rows() > 0 && surely_within(x, column, huge)) return;
    kept_.resize(x.rows() + 1);
    weights_.resize(weights.size());
    Eigen::Index count = 0;
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      const double value = cells_[to_size(row)];
      const bool missing = is_nan(value);
      const bool counts = weight_of(weights, row) > 0 && !missing;
      if (magnitude_bits(value) == infinity_bits && counts)
        fail("x is {} in row {}, column {}, but must be finite or missing", value, row, column);
      has_missing_ |= missing;
      kept_[count] = value;
      if (weights.size() > 0) weights_[count] = weights[row];
      count += counts;
    }
    if (count == 0) kept_[0] = 0;
    cells_ = {kept_.data(), to_size(std::max<Eigen::Index>(count, 1))};
    weights_.conservativeResize(std::min(weights.size(), count));
  }

  ColumnValues(const ColumnValues&) = delete;
  ColumnValues& operator=(const ColumnValues&) = delete;

  bool has_missing() const { return has_missing_; }
  double min() const { return values().minCoeff(); }
  double max() const { return values().maxCoeff(); }
  double mean() const { return mean_of(values(), weights_); }
  double variance() const { return variance_of(values(), weights_); }

  // The weighted quantile: the mean of the sorted values over a window as wide as the mean weight. With equal weights,
  // that is linear interpolation between neighbours, NumPy's default.
  double quantile(double share) {
    const double total = weights_.size() == 0 ? to_double(cells_.size()) : weights_.sum();
    const double width = total / to_double(cells_.size());
    const double low = share * (total - width);
    double origin = 0;
    double sum = 0;
    for (double before = 0; const auto& [key, weight] : sorted()) {
      if (before >= low + width) break;
      if (before <= low) origin = from_ordered_bits(key);
      if (before > low) sum += (from_ordered_bits(key) - origin) * std::min(low + width - before, weight);
      before += weight;
    }
    return origin + sum / width;
  }

  // The distinct values, ascending, each with its weight.
  Counts counts() {
    Counts distinct;
    for_each_distinct([&](double value, double weight) { distinct.emplace_back(value, weight); });
    return distinct;
  }

  // The mode. A tie goes to the lowest value.
  double most_frequent() {
    double commonest = 0;
    double most = 0;
    for_each_distinct([&](double value, double weight) {
      if (weight <= most) return;
      most = weight;
      commonest = value;
    });
    return commonest;
  }

 private:
  Eigen::Map<const Eigen::VectorXd> values() const { return {cells_.data(), std::ssize(cells_)}; }

  template <class Visit>
  void for_each_distinct(Visit visit) {
    if (const std::vector<double> totals = tally_codes(); !totals.empty()) {
      for (std::size_t code = 0; code < totals.size(); ++code) {
        if (totals[code] > 0) visit(to_double(code), totals[code]);
      }
      return;
    }
    const auto& cells = sorted();
    double total = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      total += cells[i].payload;
      if (i + 1 == cells.size() || cells[i + 1].key != cells[i].key)
        visit(from_ordered_bits(cells[i].key), std::exchange(total, 0));
    }
  }

  // The weight of each of 0, 1, 2... if the values are small whole numbers, as category codes are. Otherwise empty.
  std::vector<double> tally_codes() const {
    std::vector<double> totals;
    const double limit = to_double(cells_.size());
    for (Eigen::Index i = 0; const double value : cells_) {
      if (value < 0 || value > limit || value != to_double(to_index(value))) return {};
      const std::size_t code = to_size(to_index(value));
      if (code >= totals.size()) totals.resize(code + 1);
      totals[code] += weight_of(weights_, i++);
    }
    return totals;
  }

  // The values in ascending order, with their weights as payloads.
  const std::vector<Keyed<double>>& sorted() {
    if (sorted_.empty()) {
      sorted_ = sorted_by_key<double>(cells_.size(), [&](std::size_t i) {
        return Keyed<double>{ordered_bits(cells_[i]), weight_of(weights_, to_index(i))};
      });
    }
    return sorted_;
  }

  std::span<const double> cells_;  // those that count: the column itself, or `kept_`
  Eigen::VectorXd kept_;
  Eigen::VectorXd weights_;  // empty if all are 1
  std::vector<Keyed<double>> sorted_;
  bool has_missing_ = false;
};

}  // namespace hone::detail
