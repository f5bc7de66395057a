// A Gaussian process on few points is most optimistic where it knows least, which is far away and in corners.
// Steering is the counterweight: a prior on where the next trial should be, added to a logarithmic acquisition.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <hone/schema/schema.hpp>
#include <hone/searchers/gp/region.hpp>
#include <hone/searchers/gp/tuning.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// `GpTuning` gives the formulas. The arguments must outlive it.
class Steering {
 public:
  // `since_best` trials have finished since the best one, which lies at `incumbent`. A young search roams, an older
  // one keeps closer, and one that has stalled roams again.
  Steering(const GpTuning& tuning, const Schema& schema, const Region& frame, UnitRow incumbent, std::size_t finished,
           std::size_t since_best)
      : tuning_(&tuning), schema_(&schema), frame_(&frame), incumbent_(incumbent) {
    const double trials = to_double(finished);
    const double age = std::min(trials, adult_trials) / (adult_trials / 2);
    const double maturity =
        std::pow(std::clamp(trials, adult_trials, longest_count) / adult_trials, tuning.maturity_power);
    const double stall = 1 + std::min(to_double(since_best), longest_count) / stall_trials;
    const double crowding = std::max(1.0, to_double(schema.size()) / few_parameters);
    deviation_factor_ = tuning.deviation_scale * std::pow(age, -tuning.deviation_decay) * maturity;
    locality_ = std::pow(age, tuning.locality_growth) * maturity * std::pow(stall, -tuning.locality_release) / crowding;
  }

  // As much of the posterior deviation as the acquisition is shown.
  double tempered(double deviation) const { return deviation_factor_ * deviation; }

  // Favours points that are uncertain, yet change little of the incumbent and do not run to the bounds.
  double bonus(UnitRow row, double tempered_deviation) const {
    double penalty = 0;
    for (std::size_t d = 0; d < row.size(); ++d) {
      if (row[d] == inactive_unit) continue;
      const bool shared = incumbent_[d] != inactive_unit;
      if ((*schema_)[d].categorical()) {
        if (shared && row[d] != incumbent_[d]) penalty += tuning_->option_penalty * locality_;
        continue;
      }
      if (shared)
        penalty += tuning_->distance_penalty * locality_ * std::abs(row[d] - incumbent_[d]) / frame_->width(d);
      const double approach = nearness_to_bound(row[d]) - (shared ? nearness_to_bound(incumbent_[d]) : 0);
      penalty += tuning_->boundary_penalty * std::max(0.0, approach);
    }
    return tuning_->exploration_bonus * std::log(tempered_deviation) - penalty;
  }

 private:
  static constexpr double adult_trials = 40;    // age grows up to here, and maturity from here on
  static constexpr double longest_count = 100;  // more trials than these change nothing
  static constexpr double stall_trials = 10;
  static constexpr double few_parameters = 16;  // beyond these the locality weakens, so that more can move at once

  // Near 0 over most of the unit interval, and 1 at its ends.
  static double nearness_to_bound(double unit) { return square(square(square(2 * unit - 1))); }

  const GpTuning* tuning_;
  const Schema* schema_;
  const Region* frame_;
  UnitRow incumbent_;
  double deviation_factor_;
  double locality_;
};

}  // namespace hone::detail
