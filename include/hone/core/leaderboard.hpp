// Which of the successful trials is the best. With repeats, a point is judged on all of its runs.
#pragma once

#include <compare>
#include <cstddef>
#include <set>
#include <vector>

#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>
#include <hone/core/standing.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The finished runs at one point.
struct Runs {
  static constexpr std::size_t none = ~std::size_t{0};

  std::size_t successes = 0;
  std::size_t infeasible = 0;
  std::size_t cut_short = 0;         // failed, or pruned while behind the first success
  std::size_t first_success = none;  // the trial that stands for the point
  Values mean_losses{};              // of the complete runs

  // 0 if no run broke a constraint and most succeeded. Otherwise the share of bad runs: the mean of the others then
  // has a survivorship bias, so the point ranks behind all reliable ones.
  double unreliability() const;
};

namespace detail {

// The sort key of a successful trial, or with repeats of its point. Lower is better.
struct Merit {
  double unreliability = 0;
  double loss = 0;  // by the first objective
  std::size_t number = 0;

  bool ties_with(const Merit& other) const {
    return unreliability == other.unreliability && same_score(loss, other.loss);
  }

  friend std::partial_ordering operator<=>(const Merit&, const Merit&) = default;
};

class Leaderboard {
 public:
  // The earliest of those that tie with the lowest, or Runs::none.
  std::size_t best() const { return best_.number; }

  // For a success without repeats. The best can only improve, so most need not be kept.
  void add(const Merit& merit);

  // With repeats. `first` is the number of the first trial at the point, here and below.
  void count_start(std::size_t first);

  void add_run(std::size_t first, const Record& trial, const Directions& directions);

  std::size_t started(std::size_t first) const { return points_[first].started; }
  const Runs& runs(std::size_t first) const { return points_[first].runs; }

  static Merit merit_of(const Runs& runs) { return {runs.unreliability(), runs.mean_losses[0], runs.first_success}; }

 private:
  struct PointStatistics {
    std::size_t started = 0;
    Runs runs{};
    std::size_t complete = 0;
    Values compensation{};  // each mean's rounding error so far
    std::vector<Report> pruned_at{};

    // An earlier run that was pruned while doing as well as this one does not bias the mean, so it is not a bad run.
    void set_first_success(const Record& trial, double sign);

    // A running mean with Kahan's compensation, so that its error does not grow with the number of runs.
    void add_values(const Values& values, const Directions& directions);
  };

  // Visits each distinct loss that ties, of which there are few, and not each trial.
  void find_best();

  std::set<Merit> order_;
  Merit best_{.number = Runs::none};
  std::vector<PointStatistics> points_;
};

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/leaderboard_impl.hpp>
#endif
