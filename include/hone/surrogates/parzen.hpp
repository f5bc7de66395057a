#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/mutation.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/random.hpp>
#include <hone/core/schema.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {

// A density over a whole space: the prior, plus a weighted kernel at each of some points.
// Where a kernel's point is inactive it follows the prior, so one mixture covers conditional parameters too.
class Parzen {
 public:
  // `widths` has, for a number, the kernel's deviation in the unit interval, and for a choice the chance that
  // the option is drawn afresh. `weights` has one more entry than `centres`: the last is the prior's.
  Parzen(const Schema& schema, std::span<const UnitRow> centres, std::vector<double> weights,
         std::vector<double> widths)
      : schema_(&schema),
        weights_(std::move(weights)),
        widths_(std::move(widths)),
        kernels_(std::ssize(centres)),
        centres_(padded(kernels_), std::ssize(schema)),
        log_weights_(Eigen::ArrayXf::Constant(padded(kernels_), -1e30F)) {
    double total = 0;
    for (const double weight : weights_) total += weight;
    centres_.bottomRows(centres_.rows() - kernels_).setZero();
    for (Eigen::Index k = 0; k < kernels_; ++k) {
      const UnitRow row = centres[detail::to_size(k)];
      for (std::size_t d = 0; d < row.size(); ++d) centres_(k, detail::to_index(d)) = row[d];
      log_weights_[k] = std::log(static_cast<float>(weights_[detail::to_size(k)] / total));
    }
    log_prior_weight_ = std::log(static_cast<float>(weights_.back() / total));
    for (const double width : widths_) {
      log_peaks_.push_back(-std::log(static_cast<float>(width * std::numbers::sqrt2 / std::numbers::inv_sqrtpi)));
    }
  }

  Point sample(Rng& rng) const {
    const Eigen::Index k = detail::to_index(rng.weighted(weights_));
    return schema_->build([&](std::size_t d) {
      const Dimension& dimension = (*schema_)[d];
      const float centre = k == kernels_ ? inactive_unit : centres_(k, detail::to_index(d));
      if (centre == inactive_unit) return dimension.sample(rng);
      if (dimension.categorical()) {
        return rng.chance(widths_[d]) ? dimension.sample(rng) : Coordinate::at_level(detail::to_size(centre));
      }
      return dimension.from_unit(reflect_unit(centre + widths_[d] * rng.normal()));
    });
  }

  // Relative to the prior.
  double log_density(UnitRow row) const {
    Eigen::ArrayXf terms = log_weights_;
    for (std::size_t d = 0; d < row.size(); ++d) {
      const Dimension& dimension = (*schema_)[d];
      if (row[d] == inactive_unit || dimension.constant()) continue;
      const auto centres = centres_.col(detail::to_index(d));
      const auto width = static_cast<float>(widths_[d]);
      const auto add = [&](const auto& term) {
        if (dimension.condition) {
          terms += (centres + 1.F).min(1.F) * term;  // the factor is 0 for inactive centres
        } else {
          terms += term;
        }
      };
      if (dimension.categorical()) {
        const auto [from, to] = dimension.cell(Coordinate::at_level(detail::to_size(row[d])));
        const float same = std::log(width + (1 - width) / static_cast<float>(to - from));
        add(same + (std::log(width) - same) * (centres - row[d]).abs().min(1.F));
      } else {
        add(log_peaks_[d] - (centres - row[d]).square() * (0.5F / (width * width)));
      }
    }
    const float top = std::max(terms.maxCoeff(), log_prior_weight_);
    return top + std::log((terms - top).max(-60.F).exp().sum() + std::exp(log_prior_weight_ - top));
  }

 private:
  // Whole vector registers, so that no loop has a scalar tail.
  static Eigen::Index padded(Eigen::Index count) { return (count / 16 + 1) * 16; }

  const Schema* schema_;
  std::vector<double> weights_;
  std::vector<double> widths_;
  Eigen::Index kernels_;
  Eigen::ArrayXXf centres_;
  Eigen::ArrayXf log_weights_;
  std::vector<float> log_peaks_;
  float log_prior_weight_;
};

}  // namespace hone
