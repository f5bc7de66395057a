// What pruners have in common. They judge against finished trials only, so that a batch or a resumed search prunes
// just as an undisturbed one does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <hone/core/curve.hpp>
#include <hone/core/history.hpp>
#include <hone/core/pruner.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// A bad setting would fail every trial, so it ends the search.
void check_pruner(bool holds, std::string_view field, double value, std::string_view rule);

inline double sign_of(const History& history) { return history.problem().directions.sign(); }

// Visits the trials, or an even sample of 128 of them, so that a report costs the same however long the study is.
template <class Visit>
void for_each_rival(const History& history, const std::vector<std::size_t>& numbers, Visit visit) {
  const std::size_t count = std::min<std::size_t>(numbers.size(), 128);
  for (std::size_t i = 0; i < count; ++i) visit(history[numbers[i * numbers.size() / count]]);
}

// The curve of the best trial. With repeats, the mean curve of its point.
class Incumbent {
 public:
  // Past the end of a curve, its last report stands.
  std::optional<double> loss_at(const History& history, std::int64_t step);

  // Whether there is a best trial, and with repeats most of its runs succeed.
  static bool is_reliable(const History& history);

  // Whether the trial must not be pruned. With constraints or repeats, the best curves may belong to trials that are
  // infeasible or lucky, and no real winner could match them. So there a trial that keeps up with the best goes on.
  bool protects(const History& history, const Record& trial);

 private:
  void update(const History& history);

  FinishedTrials finished_;
  bool curves_decide_ = true;
  std::map<std::size_t, std::vector<std::size_t>> successes_;  // by the first at their point
};

// The best report so far of each running trial, kept up so that a long curve is read only once.
class BestReports {
 public:
  struct Best {
    double loss = huge;
    std::size_t reports = 0;  // up to and including it
    std::size_t seen = 0;
  };

  // A gain of `min_delta` or less does not count.
  const Best& of(const History& history, const Record& trial, double min_delta = 0);

 private:
  std::map<std::size_t, Best> by_trial_;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/pruners/common_impl.hpp>
#endif
