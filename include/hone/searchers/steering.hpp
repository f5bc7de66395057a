#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <hone/schema/schema.hpp>
#include <hone/surrogates/region.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// A Gaussian process on few points is most hopeful where it knows least, which is far away and in corners.
// This is the counterweight: a prior on where the next trial should be, added to a logarithmic acquisition.
// docs/auto.md says how its numbers were found.
class Steering {
 public:
  // `stale` trials have finished since the best one, which lies at `anchor`. A young search roams, an older one
  // keeps closer, and one that has stalled lets go again.
  Steering(const Schema& schema, const Region& frame, UnitRow anchor, std::size_t finished, std::size_t stale)
      : schema_(&schema), frame_(&frame), anchor_(anchor) {
    const double age = std::min(to_double(finished), 40.0) / 20;
    const double maturity = std::pow(std::clamp(to_double(finished) / 40, 1.0, 2.5), 0.3);
    const double staleness = 1 + std::min(to_double(stale), 100.0) / 10;
    const double crowding = std::max(1.0, to_double(schema.size()) / 16);
    doubt_ = 0.62 * std::pow(age, -0.73) * maturity;
    pull_ = std::pow(age, 1.2) * maturity * std::pow(staleness, -0.7) / crowding;
  }

  // As much of the model's deviation as the acquisition is shown.
  double tempered(double deviation) const { return doubt_ * deviation; }

  // Favours points that teach something, yet change little of the best one and do not run to the bounds.
  double bonus(UnitRow row, double deviation) const {
    double cost = 0;
    for (std::size_t d = 0; d < row.size(); ++d) {
      if (row[d] == inactive_unit) continue;
      const bool shared = anchor_[d] != inactive_unit;
      if ((*schema_)[d].categorical()) {
        if (shared && row[d] != anchor_[d]) cost += option_cost * pull_;
      } else {
        if (shared) cost += distance_cost * pull_ * std::abs(row[d] - anchor_[d]) / frame_->width(d);
        cost += edge_cost * std::max(0.0, edginess(row[d]) - (shared ? edginess(anchor_[d]) : 0));
      }
    }
    return curiosity * std::log(deviation) - cost;
  }

 private:
  // Near 0 over most of the unit interval, and 1 at its ends.
  static double edginess(double unit) { return square(square(square(2 * unit - 1))); }

  static constexpr double option_cost = 1.2;
  static constexpr double distance_cost = 3;
  static constexpr double edge_cost = 2.4;
  static constexpr double curiosity = 2.7;

  const Schema* schema_;
  const Region* frame_;
  UnitRow anchor_;
  double doubt_;
  double pull_;
};

}  // namespace hone::detail
