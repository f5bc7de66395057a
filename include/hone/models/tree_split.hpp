// Finds the best split of one node of a decision tree.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <hone/linalg/sorting.hpp>
#include <hone/models/ranked_columns.hpp>
#include <hone/models/tree_rules.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// A training row adds `amount` to one total: its weight to that of its class, or its weighted target to the only one.
struct TreeSample {
  std::uint32_t row;
  std::uint32_t slot;
  double weight;
  double amount;
};

// The sums over a set of samples.
struct TreeTotals {
  std::vector<double> amounts;
  double weight = 0;
  std::size_t count = 0;

  void reset(std::size_t slots) {
    amounts.assign(slots, 0);
    weight = 0;
    count = 0;
  }
  void add(const TreeSample& sample) {
    amounts[sample.slot] += sample.amount;
    weight += sample.weight;
    ++count;
  }
};

struct TreeCut {
  double purity = -huge;
  std::uint32_t column = 0;
  double threshold = 0;
  bool missing_goes_left = false;

  bool found() const { return purity > -huge; }
  bool goes_left(double value) const { return is_nan(value) ? missing_goes_left : value <= threshold; }
};

// Keeps the best cut among the columns that it has tried since start_node.
class CutFinder {
 public:
  CutFinder(Criterion criterion, std::size_t min_leaf, std::size_t samples)
      : criterion_(criterion), min_leaf_(min_leaf), keys_(samples), spare_(samples) {
    if (criterion == Criterion::entropy) {
      for (std::size_t n = 0; n <= std::min<std::size_t>(samples, largest_tabulated); ++n)
        whole_x_log_x_.push_back(x_log_x(to_double(n)));
    }
  }

  void start_node(std::span<const TreeSample> samples, const TreeTotals& totals) {
    samples_ = samples;
    node_ = &totals;
    best_ = {};
  }

  const TreeCut& best() const { return best_; }

  // The weighted impurity that the best cut removes.
  double gain() const {
    const auto amount = [&](std::size_t slot) { return node_->amounts[slot]; };
    return std::max(0.0, best_.purity - purity(amount, node_->weight));
  }

  // These three return whether the column varies in this node.
  // With few distinct values, a histogram takes the place of sorting.
  bool try_few_thresholds(std::uint32_t column, const double* values, const std::uint32_t* ranks) {
    const std::size_t slots = node_->amounts.size();
    if (bins_.amounts.size() < slots * RankedColumns::few) bins_.amounts.resize(slots * RankedColumns::few);
    double* const amounts = bins_.amounts.data();
    std::uint64_t occupied = 0;
    for (const TreeSample& sample : samples_) {
      const std::uint32_t rank = ranks[sample.row];
      occupied |= std::uint64_t{1} << rank;
      amounts[rank * slots + sample.slot] += sample.amount;
      bins_.weights[rank] += sample.weight;
      bins_.rows[rank] = sample.row;
      ++bins_.counts[rank];
    }
    const bool varies = (occupied & (occupied - 1)) != 0;
    left_.reset(slots);
    while (occupied != 0) {
      const std::size_t rank = to_size(std::countr_zero(occupied));
      for (std::size_t slot = 0; slot < slots; ++slot)
        left_.amounts[slot] += std::exchange(amounts[rank * slots + slot], 0);
      left_.weight += std::exchange(bins_.weights[rank], 0);
      left_.count += std::exchange(bins_.counts[rank], 0);
      occupied &= occupied - 1;
      if (occupied == 0) break;
      consider(column, Missing::none, [&] {
        return between(values[bins_.rows[rank]], values[bins_.rows[to_size(std::countr_zero(occupied))]], 0.5);
      });
    }
    return varies;
  }

  bool try_every_threshold(std::uint32_t column, const double* values, const std::uint32_t* ranks) {
    std::size_t present = 0;
    std::size_t missing_start = samples_.size();
    std::uint32_t low = RankedColumns::missing;
    std::uint32_t high = 0;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const std::uint32_t rank = ranks[samples_[i].row];
      if (rank == RankedColumns::missing) {
        keys_[--missing_start] = i;
      } else {
        keys_[present++] = std::uint64_t{rank} << 32 | i;
        low = std::min(low, rank);
        high = std::max(high, rank);
      }
    }
    const bool any_missing = present < samples_.size();
    if (present == 0 || (low == high && !any_missing)) return false;

    sort_keys(present, low, high);
    left_.reset(node_->amounts.size());
    sweep(column, values, present, any_missing ? Missing::right : Missing::none);
    if (any_missing) {
      consider(column, Missing::right, [] { return huge; });  // splits the missing values from all others
      left_.reset(node_->amounts.size());
      for (std::size_t i = present; i < samples_.size(); ++i) left_.add(sample_at(i));
      sweep(column, values, present, Missing::left);
    }
    return true;
  }

  bool try_random_threshold(std::uint32_t column, const double* values, Rng& rng) {
    double low = huge;
    double high = -huge;
    bool any_missing = false;
    for (const TreeSample& sample : samples_) {
      if (const double value = values[sample.row]; is_nan(value)) {
        any_missing = true;
      } else {
        low = std::min(low, value);
        high = std::max(high, value);
      }
    }
    if (low > high || (low == high && !any_missing)) return false;

    TreeCut cut{.threshold = huge};
    if (low < high) {
      cut.threshold = between(low, high, rng.uniform());
      cut.missing_goes_left = any_missing && rng.chance(0.5);
    }
    left_.reset(node_->amounts.size());
    for (const TreeSample& sample : samples_) {
      const double share = cut.goes_left(values[sample.row]);  // a product, as a branch here is unpredictable
      left_.amounts[sample.slot] += share * sample.amount;
      left_.weight += share * sample.weight;
      left_.count += to_size(share);
    }
    const Missing side = cut.missing_goes_left ? Missing::left : Missing::right;
    consider(column, any_missing ? side : Missing::none, [&] { return cut.threshold; });
    return true;
  }

 private:
  static constexpr std::size_t largest_tabulated = 1024;  // x log x is looked up for whole x up to this
  static constexpr std::size_t most_rank_sorted = 24;     // keys

  enum class Missing { none, left, right };  // the side that missing values go to

  // A histogram with a bin for each value of a column. It is all 0 between calls.
  struct Bins {
    std::vector<double> amounts;  // by value, then by slot
    std::array<double, RankedColumns::few> weights{};
    std::array<std::uint32_t, RankedColumns::few> counts{};
    std::array<std::uint32_t, RankedColumns::few> rows{};  // any one that has the value
  };

  // At least `low` and below `high`, also for neighbouring doubles.
  static double between(double low, double high, double fraction) {
    const double value = std::lerp(low, high, fraction);
    return value < high ? value : low;
  }

  double x_log_x(double x) const {
    if (x <= 0) return 0;
    if (x < to_double(whole_x_log_x_.size()) && x == to_double(to_index(x))) return whole_x_log_x_[to_size(x)];
    return x * std::log(x);
  }

  // Minus the weighted impurity, up to a term that no cut changes: sum(a²) / w for Gini's and the squared error, and
  // sum(a log a) - w log w for the entropy, where a are the amounts and w is the weight.
  template <class Amount>
  double purity(Amount amount, double weight) const {
    double sum = 0;
    if (criterion_ == Criterion::gini) {
      for (std::size_t slot = 0; slot < node_->amounts.size(); ++slot) sum += square(amount(slot));
      return sum / weight;
    }
    for (std::size_t slot = 0; slot < node_->amounts.size(); ++slot) sum += x_log_x(amount(slot));
    return sum - x_log_x(weight);
  }

  // Keeps the cut between left_ and the rest of the node, if it is the best so far.
  template <class Threshold>
  void consider(std::uint32_t column, Missing missing, Threshold threshold) {
    const std::size_t right_count = node_->count - left_.count;
    const double right_weight = node_->weight - left_.weight;
    if (left_.count < min_leaf_ || right_count < min_leaf_ || right_weight <= 0) return;
    const double both =
        purity([&](std::size_t slot) { return left_.amounts[slot]; }, left_.weight) +
        purity([&](std::size_t slot) { return node_->amounts[slot] - left_.amounts[slot]; }, right_weight);
    if (both <= best_.purity) return;
    const bool missing_goes_left = missing == Missing::none ? left_.count > right_count : missing == Missing::left;
    best_ = {.purity = both, .column = column, .threshold = threshold(), .missing_goes_left = missing_goes_left};
  }

  const TreeSample& sample_at(std::size_t place) const { return samples_[static_cast<std::uint32_t>(keys_[place])]; }

  void sort_keys(std::size_t count, std::uint32_t low, std::uint32_t high) {
    const auto keys = std::span(keys_).first(count);
    const int bits = static_cast<int>(std::bit_width(high - low));
    if (count <= most_rank_sorted && to_size(bits) * 2 > count) {
      for (std::size_t i = 0; i < count; ++i) {  // rank sort, which has no branch to mispredict
        std::size_t smaller = 0;
        for (const std::uint64_t key : keys) smaller += key < keys[i];
        spare_[smaller] = keys[i];
      }
      std::copy_n(spare_.begin(), count, keys.begin());
    } else {
      radix_sort(keys, std::span(spare_).first(count), bits, [low](std::uint64_t key) { return (key >> 32) - low; });
    }
  }

  // Moves the present samples to the left one by one, and considers a cut wherever the value changes.
  void sweep(std::uint32_t column, const double* values, std::size_t present, Missing missing) {
    for (std::size_t i = 0; i + 1 < present; ++i) {
      left_.add(sample_at(i));
      if (keys_[i] >> 32 == keys_[i + 1] >> 32) continue;
      consider(column, missing, [&] { return between(values[sample_at(i).row], values[sample_at(i + 1).row], 0.5); });
    }
    left_.add(sample_at(present - 1));
  }

  Criterion criterion_;
  std::size_t min_leaf_;
  std::vector<std::uint64_t> keys_;  // a rank in the high 32 bits, and an index of samples_ in the low
  std::vector<std::uint64_t> spare_;
  Bins bins_;
  std::vector<double> whole_x_log_x_;
  std::span<const TreeSample> samples_;
  const TreeTotals* node_ = nullptr;
  TreeTotals left_;
  TreeCut best_;
};

}  // namespace hone::detail
