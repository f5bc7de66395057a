// What pruners have in common. They judge against finished trials only, so that a batch or a resumed search prunes
// just as an undisturbed one does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/history.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/settings.hpp>

namespace hone::detail {

// A bad setting would fail every trial, so it ends the search.
inline void check_pruner(bool holds, std::string_view field, double value, std::string_view rule) {
  check_setting<FatalError>(holds, field, value, rule);
}

// Lower is better, and a report that is not finite is the worst of all.
inline double reported_loss(const History& history, const Report& report) {
  return is_finite(report.value) ? history.problem().directions.sign(0) * report.value : huge;
}

// Hands out each finished trial once, so that a report costs the same however long the study is.
class FinishedTrials {
 public:
  template <class Visit>
  void for_each_new(const History& history, Visit visit) {
    for (; seen_ < history.finished().size(); ++seen_) visit(history[history.finished()[seen_]]);
  }

 private:
  std::size_t seen_ = 0;
};

// The losses that trials had at each stage, ascending.
class LossesByStage {
 public:
  template <class = OnUse>
  void add(std::int64_t stage, double loss) {
    std::vector<double>& losses = losses_[stage];
    losses.insert(std::ranges::upper_bound(losses, loss), loss);
  }

  std::span<const double> at(std::int64_t stage) const {
    const auto found = losses_.find(stage);
    return found == losses_.end() ? std::span<const double>() : found->second;
  }

 private:
  std::map<std::int64_t, std::vector<double>> losses_;
};

}  // namespace hone::detail
