#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/linalg/pack.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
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
        centres_(centres.size(), schema.size()),
        log_weights_(centres_.padded_rows()),
        log_peaks_(widths_.size()) {
    double total = 0;
    for (const double weight : weights_) total += weight;
    for (std::size_t k = 0; k < log_weights_.size(); ++k) {
      log_weights_[k] = k < centres.size() ? std::log(static_cast<float>(weights_[k] / total)) : -1e30F;
      for (std::size_t d = 0; k < centres.size() && d < schema.size(); ++d) centres_[d][k] = centres[k][d];
    }
    log_prior_weight_ = std::log(static_cast<float>(weights_.back() / total));
    for (std::size_t d = 0; d < widths_.size(); ++d)
      log_peaks_[d] = -std::log(static_cast<float>(widths_[d] * std::numbers::sqrt2 / std::numbers::inv_sqrtpi));
  }

  Point sample(Rng& rng) const {
    const std::size_t k = rng.weighted(weights_);
    return schema_->build([&](std::size_t d) {
      const Dimension& dimension = (*schema_)[d];
      const float centre = k == centres_.rows() ? inactive_unit : centres_[d][k];
      if (centre == inactive_unit) return dimension.sample(rng);
      if (dimension.categorical()) {
        return rng.chance(widths_[d]) ? dimension.sample(rng) : Coordinate::at_level(detail::to_size(centre));
      }
      return dimension.from_unit(reflect_unit(centre + widths_[d] * rng.normal()));
    });
  }

  // Relative to the prior.
  double log_density(UnitRow row) const {
    std::vector<float> terms = log_weights_;
    for (std::size_t d = 0; d < row.size(); ++d) {
      const Dimension& dimension = (*schema_)[d];
      if (row[d] == inactive_unit || dimension.constant()) continue;
      const auto width = static_cast<float>(widths_[d]);
      const Pack at = row[d];
      if (dimension.categorical()) {
        const auto [from, to] = dimension.cell(Coordinate::at_level(detail::to_size(row[d])));
        const float same = std::log(width + (1 - width) / static_cast<float>(to - from));
        add(d, terms,
            [=, change = std::log(width) - same](Pack centres) { return same + change * (centres - at).abs().min(1); });
      } else {
        add(d, terms, [=, peak = log_peaks_[d]](Pack centres) {
          return peak - (centres - at).squared() * (0.5F / (width * width));
        });
      }
    }
    Pack tops = log_prior_weight_;
    for (std::size_t k = 0; k < terms.size(); k += Pack::size) tops = tops.max(Pack::load(&terms[k]));
    const float top = tops.largest();
    Pack sums;
    for (std::size_t k = 0; k < terms.size(); k += Pack::size) sums += (Pack::load(&terms[k]) - top).max(-60).exp();
    return top + std::log(sums.sum() + std::exp(log_prior_weight_ - top));
  }

 private:
  using Pack = detail::Pack<float>;

  template <class Term>
  void add(std::size_t d, std::vector<float>& terms, Term term) const {
    const bool conditional = (*schema_)[d].condition.has_value();
    const float* centre = centres_[d];
    for (float *sums = terms.data(), *end = sums + terms.size(); sums != end;
         sums += Pack::size, centre += Pack::size) {
      const Pack centres = Pack::load(centre);
      (conditional ? (centres + 1).min(1) * term(centres) : term(centres))
          .add_to(sums);  // the factor is 0 for inactive centres
    }
  }

  const Schema* schema_;
  std::vector<double> weights_;
  std::vector<double> widths_;
  detail::PackedColumns<float> centres_;
  std::vector<float> log_weights_;
  std::vector<float> log_peaks_;
  float log_prior_weight_;
};

}  // namespace hone
