#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <hone/core/schema.hpp>
#include <hone/surrogates/region.hpp>
#include <hone/surrogates/space_model.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// A Gaussian process on few points is most hopeful where it knows least, which is far away and in corners.
// This is the counterweight: a prior on where the next trial should be, added to a logarithmic acquisition.
class Steering {
 public:
  // `stale` trials have finished since the best one, which lies at `anchor`.
  Steering(const Schema& schema, const Region& frame, UnitRow anchor, std::size_t finished, std::size_t stale)
      : schema_(&schema), frame_(&frame), anchor_(anchor) {
    const double progress = std::log(std::min(to_double(finished), 40.0) / 20);
    const double staleness = std::log1p(std::min(to_double(stale), 100.0) / 10);
    const double late = std::log(std::clamp(to_double(finished), 40.0, 100.0) / 40.0);
    confidence_ = std::exp(-0.48 + -0.73 * progress + -0.2 * staleness + 0.3 * late);
    pull_ = std::exp(0.77 * progress + -0.83 * staleness + -0.6 * late);
  }

  // The share of the model's deviation that the acquisition is shown.
  double tempered(double deviation) const { return confidence_ * deviation; }

  // Favours points that teach something, yet change little of the best one and do not run to the bounds.
  double bonus(UnitRow row, double deviation) const {
    double cost = 0;
    for (std::size_t d = 0; d < row.size(); ++d) {
      if (row[d] == inactive_unit) continue;
      const bool shared = anchor_[d] != inactive_unit;
      if ((*schema_)[d].categorical()) {
        cost += shared && row[d] != anchor_[d] ? 1.3 * pull_ : 0;
      } else {
        if (shared) cost += 2.3 * pull_ * std::abs(row[d] - anchor_[d]) / frame_->width(d);
        cost += 1.8 * std::max(0.0, edginess(row[d]) - (shared ? edginess(anchor_[d]) : 0));
      }
    }
    return (3.4 - 1) * std::log(deviation) - cost;
  }

 private:
  const Schema* schema_;
  const Region* frame_;
  UnitRow anchor_;
  double confidence_;
  double pull_;
};

}  // namespace hone::detail
