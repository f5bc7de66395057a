// A Parzen (kernel density) estimator over a whole search space.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
#include <hone/surrogates/lanes.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// A mixture of the prior and of a weighted kernel at each of some points.
// Where a kernel's point is inactive it follows the prior, so one mixture covers conditional parameters too.
class Parzen {
 public:
  // `bandwidths` has, for a number, the kernel's standard deviation in the unit interval, and for a choice the chance
  // that the option is drawn afresh. `weights` has one more entry than `centres`: the last is the prior's.
  Parzen(const Schema& schema, std::span<const UnitRow> centres, std::vector<double> weights,
         std::vector<double> bandwidths)
      : schema_(&schema),
        weights_(std::move(weights)),
        bandwidths_(std::move(bandwidths)),
        centres_(centres.size(), schema.size()),
        log_weights_(centres_.padded_rows(), log_of_zero),
        log_peaks_(bandwidths_.size()) {
    double total = 0;
    for (const double weight : weights_) total += weight;
    for (std::size_t k = 0; k < centres.size(); ++k) {
      log_weights_[k] = std::log(static_cast<float>(weights_[k] / total));
      for (std::size_t d = 0; d < schema.size(); ++d) centres_(k, d) = centres[k][d];
    }
    log_prior_weight_ = std::log(static_cast<float>(weights_.back() / total));
    for (std::size_t d = 0; d < bandwidths_.size(); ++d)
      log_peaks_[d] = -std::log(static_cast<float>(bandwidths_[d] * std::numbers::sqrt2 / std::numbers::inv_sqrtpi));
  }

  Point sample(Rng& rng) const {
    const std::size_t k = rng.weighted(weights_);
    return schema_->build([&](std::size_t d) {
      const Dimension& dimension = (*schema_)[d];
      const float centre = k == centres_.rows() ? inactive_unit : centres_(k, d);
      if (centre == inactive_unit) return dimension.sample(rng);
      if (dimension.categorical())
        return rng.chance(bandwidths_[d]) ? dimension.sample(rng) : Coordinate::at_level(to_size(centre));
      return dimension.from_unit(reflect_unit(centre + bandwidths_[d] * rng.normal()));
    });
  }

  // Relative to the prior.
  double log_density(UnitRow row) const {
    std::vector<float> log_terms = log_weights_;  // of each kernel: its weight times its density
    for (std::size_t d = 0; d < row.size(); ++d) {
      const Dimension& dimension = (*schema_)[d];
      if (row[d] == inactive_unit || dimension.constant()) continue;
      const auto bandwidth = static_cast<float>(bandwidths_[d]);
      if (dimension.categorical()) {
        const auto [from, to] = dimension.cell(Coordinate::at_level(to_size(row[d])));
        const float same = std::log(bandwidth + (1 - bandwidth) / static_cast<float>(to - from));
        add_log_kernels(d, row[d], same, same - std::log(bandwidth), log_terms);
      } else {
        add_log_kernels(d, row[d], log_peaks_[d], 0.5F / (bandwidth * bandwidth), log_terms);
      }
    }
    return log_sum_exp(log_terms, log_prior_weight_);
  }

 private:
  static constexpr float log_of_zero = -1e30F;  // the weight of the padding
  static constexpr std::size_t width = lane_count<float>;

  // Adds peak - falloff * gap² for each centre that is active. Numbers lie in the unit interval, so capping the gap at
  // 1 changes only that between options.
  [[gnu::flatten]] void add_log_kernels(std::size_t d, float at, float peak, float falloff,
                                        std::vector<float>& log_terms) const {
    const bool conditional = (*schema_)[d].condition.has_value();
    const float* centre = centres_.column(d);
    for (float *sum = log_terms.data(), *end = sum + log_terms.size(); sum != end; sum += width, centre += width) {
      const Lanes<float> centres = Lanes<float>::Map(centre);
      Lanes<float> term = peak - (centres - at).square().min(1.F) * falloff;
      if (conditional) term *= (centres - inactive_unit).min(1.F);  // 0 if inactive, and otherwise 1
      Lanes<float>::Map(sum) += term;
    }
  }

  // log(e^last + Σ e^logs[k]), shifted by the largest so that nothing overflows.
  [[gnu::flatten]] static double log_sum_exp(const std::vector<float>& logs, float last) {
    Lanes<float> tops = Lanes<float>::Constant(last);
    for (std::size_t k = 0; k < logs.size(); k += width) tops = tops.max(Lanes<float>::Map(&logs[k]));
    const float top = tops.maxCoeff();
    Lanes<float> sums = Lanes<float>::Zero();
    for (std::size_t k = 0; k < logs.size(); k += width)
      sums += negative_exp<float>((top - Lanes<float>::Map(&logs[k])).min(float{largest_exponent}));
    return top + std::log(sums.sum() + std::exp(last - top));
  }

  const Schema* schema_;
  std::vector<double> weights_;
  std::vector<double> bandwidths_;
  PaddedTable<float> centres_;
  std::vector<float> log_weights_;
  std::vector<float> log_peaks_;
  float log_prior_weight_;
};

}  // namespace hone::detail
