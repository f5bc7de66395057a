// The covariance function of a Gaussian process, and its derivatives. `GpParameters` gives the formula.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>
#include <hone/surrogates/gp_parameters.hpp>
#include <hone/surrogates/kernels.hpp>
#include <hone/surrogates/lanes.hpp>

namespace hone::detail {

// Points, one in each row.
template <class Scalar>
struct GpInputs {
  PaddedTable<Scalar> x;       // an inactive number is at mid-range, and an inactive choice is an option of its own
  PaddedTable<Scalar> active;  // 1 or 0: a main effect applies only where its column is active
  PaddedTable<Scalar> basis;   // explicit basis functions, whose weights are standard normal

  GpInputs(std::size_t rows, std::size_t columns, std::size_t basis_functions)
      : x(rows, columns), active(rows, columns), basis(rows, basis_functions) {}

  std::size_t size() const { return x.rows(); }
};

// Covariances are computed a tile at a time: lane i of its column j pairs the point `first + i` of one set with the
// point j of another. Float is twice as fast as double, and exact enough for a search.
template <class Scalar>
class GpCovariance {
 public:
  // One term of the sum over a tile, and its slope as `KernelBatch` defines it.
  struct Term {
    Tile<Scalar> values;
    Tile<Scalar> slopes;
  };

  // The main effect of each column, then the joint term.
  using Terms = std::vector<Term>;

  // In a categorical column, any two options are at distance 1.
  GpCovariance(AnyKernel<Scalar> kernel, std::vector<bool> categorical, GpHyperparameters hyperparameters)
      : kernel_(std::move(kernel)), categorical_(std::move(categorical)), theta_(std::move(hyperparameters)) {}

  const GpHyperparameters& hyperparameters() const { return theta_; }

  // k(x, x), without the noise.
  double variance(const GpInputs<Scalar>& points, std::size_t row) const {
    double sum = theta_.signal;
    for (std::size_t d = 0; d < columns(); ++d) sum += theta_.effects[d] * points.active(row, d);
    for (std::size_t b = 0; b < points.basis.columns(); ++b) sum += square(points.basis(row, b));
    return sum;
  }

  // k(a, b) for the points of `a` from `first` on and the first `count` of `b`. Keeps the terms, if given a place to.
  [[gnu::flatten]] Tile<Scalar> tile(const GpInputs<Scalar>& a, std::size_t first, const GpInputs<Scalar>& b,
                                     Eigen::Index count, Terms* terms = nullptr) const {
    Tile<Scalar> total = Tile<Scalar>::Zero(lane_count<Scalar>, count);
    Tile<Scalar> distances = total;  // squared, in length scales
    Tile<Scalar> gaps(lane_count<Scalar>, count);
    const bool keeping = terms != nullptr;
    if (keeping) terms->resize(columns() + 1);
    Term scratch;
    for (std::size_t d = 0; d < columns(); ++d) {
      const SquaredGaps gaps_to = squared_gaps(a, first, b, d);
      const Scalar weight = precision(d);
      for (Eigen::Index j = 0; j < count; ++j) {
        const Lanes<Scalar> gap = gaps_to(j);
        gaps.col(j) = gap;
        distances.col(j) += gap * weight;
      }
      if (theta_.effects[d] == 0 && !keeping) continue;
      Term& effect = keeping ? (*terms)[d] : scratch;
      fill_main_effect(effect, d, gaps, keeping);
      const Lanes<Scalar> active = a.active.lanes(first, d);
      const Scalar* const others_active = b.active.column(d);
      for (Eigen::Index j = 0; j < count; ++j) total.col(j) += active * others_active[j] * effect.values.col(j);
    }
    for (std::size_t k = 0; k < a.basis.columns(); ++k) {
      const Lanes<Scalar> basis = a.basis.lanes(first, k);
      const Scalar* const others = b.basis.column(k);
      for (Eigen::Index j = 0; j < count; ++j) total.col(j) += basis * others[j];
    }
    Term& joint = keeping ? terms->back() : scratch;
    fill_from_kernel(joint, distances, 1, theta_.signal, keeping);
    total += joint.values;
    return total;
  }

  // Adds the derivatives of Σ weights ∘ tile(points, first, points) by the logarithm of each hyperparameter.
  [[gnu::flatten]] void add_gradient(const GpInputs<Scalar>& points, std::size_t first, const Terms& terms,
                                     const Tile<Scalar>& weights, GpHyperparameters& gradient) const {
    const Term& joint = terms.back();
    Lanes<Scalar> by_signal = Lanes<Scalar>::Zero();
    for (Eigen::Index j = 0; j < weights.cols(); ++j) by_signal += weights.col(j) * joint.values.col(j);
    gradient.signal += by_signal.sum();

    // The squared distance q = gap² / l² has dq / d log l = -2 q, so dk / d log l = slope * q.
    for (std::size_t d = 0; d < columns(); ++d) {
      const SquaredGaps gaps_to = squared_gaps(points, first, points, d);
      const Scalar* const others_active = points.active.column(d);
      Lanes<Scalar> by_effect = Lanes<Scalar>::Zero();
      Lanes<Scalar> by_effect_length = by_effect;
      Lanes<Scalar> by_joint_length = by_effect;
      for (Eigen::Index j = 0; j < weights.cols(); ++j) {
        const Lanes<Scalar> weighted_gap = gaps_to(j) * weights.col(j);
        by_joint_length += weighted_gap * joint.slopes.col(j);
        if (others_active[j] == 0) continue;
        by_effect += weights.col(j) * terms[d].values.col(j);
        by_effect_length += weighted_gap * terms[d].slopes.col(j);
      }
      const Lanes<Scalar> active = points.active.lanes(first, d);
      const double through_effect = effect_precision(d) * (by_effect_length * active).sum();
      gradient.effects[d] += (by_effect * active).sum();
      gradient.effect_scale += through_effect;
      gradient.length_scales[d] += through_effect + precision(d) * by_joint_length.sum();
    }
  }

 private:
  // Within one column, from a tile's points to the point j of the other set.
  struct SquaredGaps {
    Lanes<Scalar> from;
    const Scalar* to;
    Scalar widest;

    Lanes<Scalar> operator()(Eigen::Index j) const { return (from - to[j]).square().min(widest); }
  };

  SquaredGaps squared_gaps(const GpInputs<Scalar>& a, std::size_t first, const GpInputs<Scalar>& b,
                           std::size_t d) const {
    return {a.x.lanes(first, d), b.x.column(d), categorical_[d] ? 1 : std::numeric_limits<Scalar>::max()};
  }

  std::size_t columns() const { return categorical_.size(); }
  Scalar precision(std::size_t d) const { return static_cast<Scalar>(1 / square(theta_.length_scales[d])); }
  Scalar effect_precision(std::size_t d) const {
    return precision(d) / static_cast<Scalar>(square(theta_.effect_scale));
  }

  void fill_from_kernel(Term& term, const Tile<Scalar>& gaps, Scalar gap_precision, double term_variance,
                        bool with_slopes) const {
    term.values.resize(gaps.rows(), gaps.cols());
    term.slopes.resize(gaps.rows(), with_slopes ? gaps.cols() : 0);
    const auto cells = [](auto& array) { return std::span(array.data(), to_size(array.size())); };
    kernel_({cells(gaps), gap_precision, static_cast<Scalar>(term_variance), cells(term.values), cells(term.slopes)});
  }

  // The effects of different options are independent, whatever the length scale.
  void fill_main_effect(Term& term, std::size_t d, const Tile<Scalar>& gaps, bool with_slopes) const {
    if (!categorical_[d]) return fill_from_kernel(term, gaps, effect_precision(d), theta_.effects[d], with_slopes);
    term.values = (Scalar{1} - gaps) * static_cast<Scalar>(theta_.effects[d]);
    term.slopes.setZero(gaps.rows(), with_slopes ? gaps.cols() : 0);
  }

  AnyKernel<Scalar> kernel_;
  std::vector<bool> categorical_;
  GpHyperparameters theta_;
};

}  // namespace hone::detail
