#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/linalg/pack.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/surrogates/cholesky.hpp>
#include <hone/surrogates/gp_parameters.hpp>
#include <hone/surrogates/kernels.hpp>

namespace hone::detail {

// Points as a Gaussian process sees them, one in each row.
template <class Scalar>
struct GpInputs {
  PackedColumns<Scalar> x;       // an inactive number is at mid-range, and an inactive choice is an option of its own
  PackedColumns<Scalar> active;  // 1 or 0
  PackedColumns<Scalar>
      basis;  // further features, on which the function depends linearly, with standard normal weights

  GpInputs(std::size_t rows, std::size_t columns, std::size_t features)
      : x(rows, columns), active(rows, columns), basis(rows, features) {}
};

template <class Scalar>
struct GpData {
  GpInputs<Scalar> inputs;
  ColumnFlags categorical{};        // any two options are at distance 1
  std::vector<double> targets{};    // with prior mean 0
  std::vector<double> noisiness{};  // each target's multiple of the uneven noise, which adds to the plain noise
};

struct GpPosterior {
  std::vector<double> means;
  std::vector<double> variances;  // of the function, without the noise
};

// Kernels are evaluated in Scalar, where float is twice as fast. The factorisation is always in double.
template <class Scalar>
class GaussianProcess {
 public:
  GaussianProcess(GpData<Scalar> data, Profile<Scalar> kernel)
      : data_(std::move(data)),
        kernel_(std::move(kernel)),
        layout_{data_.inputs.x.columns()},
        n_(data_.inputs.x.rows()) {}

  const std::vector<double>& logs() const { return logs_; }
  double log_likelihood() const { return log_likelihood_; }

  // The variance of the noise in one target.
  double noise_of(std::size_t row) const {
    return values_[layout_.noise()] + values_[layout_.uneven_noise()] * data_.noisiness[row];
  }

  // Conditions on the data under these parameters. If asked, gives the log likelihood's gradient in their logarithms.
  void condition(const std::vector<double>& logs, std::vector<double>* gradient = nullptr) {
    adopt(logs);
    if (gaps_.rows() == 0) pair_up();
    const std::size_t pairs = gaps_.padded_rows();
    const std::size_t joint = gradient != nullptr ? layout_.columns : 0;  // each column's term is kept before this one
    Table terms(pairs, joint + 1);
    Table slopes(gradient != nullptr ? pairs : 0, joint + 1);
    std::vector<Scalar> total = basis_products_;
    std::vector<Scalar> distances(pairs);
    for (std::size_t d = 0; d < layout_.columns; ++d) {
      add_multiple(distances, precision(d), gaps_[d]);
      if (!has_effect(d)) continue;
      Scalar* const term = terms[std::min(d, joint)];
      effect(d, {gaps_[d], pairs}, term, gradient != nullptr ? slopes[d] : nullptr);
      for (std::size_t i = 0; i < pairs; i += Lanes::size)
        (Lanes::load(term + i) * Lanes::load(both_active_[d] + i)).add_to(&total[i]);
    }
    kernel_(distances, 1, value(layout_.signal()), terms[joint], gradient != nullptr ? slopes[joint] : nullptr);
    add_multiple(total, 1, terms[joint]);
    Cholesky<Exact> factor = factorise(total);
    if (gradient != nullptr)
      *gradient = likelihood_gradient(factor, terms, slopes);
    else
      factor_ = Cholesky<Scalar>(std::move(factor));
  }

  // Conditions without the tables of pairs by columns, which only pay when the parameters change often.
  void condition_once(const std::vector<double>& logs) {
    adopt(logs);
    std::vector<Scalar> total(Table(n_ * (n_ + 1) / 2, 0).padded_rows());
    for (std::size_t first = 0; first < n_; first += width) {
      const std::vector<Scalar> strip = covariances(data_.inputs, first);
      for (std::size_t j = first; j < std::min(first + width, n_); ++j) {
        for (std::size_t i = j; i < n_; ++i) total[pair_of(i, j)] = strip[i * width + j - first];
      }
    }
    factor_ = Cholesky<Scalar>(factorise(total));
  }

  // Climbs towards the most probable parameters from the prior's mean, by the signs of the gradient (Rprop).
  // Few steps also keep it from reading too much into few points.
  std::vector<double> most_probable(int steps) {
    const Table& active = data_.inputs.active;
    double active_cells = 0;
    for (const Scalar* cell = active[0]; cell != active[layout_.columns]; ++cell) active_cells += *cell;
    const GpPrior prior(data_.categorical, active_cells / to_double(n_));
    std::vector<double> logs = prior.means;
    std::vector<double> strides = prior.deviations;
    for (double& stride : strides) stride *= 0.4;
    std::vector<double> last(logs.size());
    std::vector<double> gradient;
    for (int step = 0; step < steps; ++step) {
      condition(logs, &gradient);
      for (std::size_t i = 0; i < logs.size(); ++i) {
        const double slope = gradient[i] - (logs[i] - prior.means[i]) / square(prior.deviations[i]);
        const double agreement = slope * last[i];
        strides[i] *= agreement > 0 ? 1.2 : agreement < 0 ? 0.5 : 1;
        logs[i] = std::clamp(logs[i] + (slope > 0 ? strides[i] : -strides[i]), -14.0, 9.0);
        last[i] = agreement < 0 ? 0 : slope;
      }
    }
    return logs;
  }

  // After conditioning without a gradient.
  GpPosterior predict(const GpInputs<Scalar>& at) const {
    const std::size_t rows = at.x.rows();
    GpPosterior posterior{std::vector<double>(rows), std::vector<double>(rows)};
    for (std::size_t first = 0; first < rows; first += width) {
      std::vector<Scalar> strip = covariances(at, first);
      factor_.whiten(strip.data());
      Table sums(width, 2);
      for (std::size_t i = 0; i < strip.size(); i += Lanes::size) {
        const Lanes white = Lanes::load(&strip[i]);
        (white * static_cast<Scalar>(white_targets_[i / width])).add_to(sums[0] + i % width);
        white.squared().add_to(sums[1] + i % width);
      }
      for (std::size_t row = first; row < std::min(first + width, rows); ++row) {
        posterior.means[row] = sums[0][row - first];
        posterior.variances[row] = std::max(0.0, prior_variance(at, row) - sums[1][row - first]);
      }
    }
    return posterior;
  }

  // The means alone cost n a point, and not n squared. This sum cancels too much for float.
  std::vector<double> means(const GpInputs<Scalar>& at) const
    requires std::same_as<Scalar, double>
  {
    std::vector<double> found(at.x.padded_rows());
    for (std::size_t first = 0; first < at.x.rows(); first += width) {
      const std::vector<Scalar> strip = covariances(at, first);
      for (std::size_t i = 0; i < strip.size(); i += Lanes::size)
        (Lanes::load(&strip[i]) * alpha_[i / width]).add_to(&found[first + i % width]);
    }
    found.resize(at.x.rows());
    return found;
  }

 private:
  using Exact = Later<double, Scalar>;
  using Lanes = Pack<Scalar>;
  using Table = PackedColumns<Scalar>;

  static constexpr std::size_t width = Table::strip;
  static constexpr std::size_t exact_width = Cholesky<Exact>::width;

  void adopt(const std::vector<double>& logs) {
    values_ = logs_ = logs;
    for (double& value : values_) value = std::exp(value);
  }

  Scalar value(std::size_t i) const { return static_cast<Scalar>(values_[i]); }
  Scalar precision(std::size_t d) const { return 1 / (value(d) * value(d)); }
  Scalar effect_precision(std::size_t d) const {
    return precision(d) / (value(layout_.effect_scale()) * value(layout_.effect_scale()));
  }
  bool has_effect(std::size_t d) const { return values_[layout_.effect(d)] > 1e-20; }
  Scalar widest_gap(std::size_t d) const { return data_.categorical[d] ? 1 : std::numeric_limits<Scalar>::max(); }

  static void add_multiple(std::vector<Scalar>& sums, Scalar factor, const Scalar* values) {
    Scalar* const to = sums.data();
    for (std::size_t i = 0, size = sums.size(); i < size; i += Lanes::size)
      (Lanes::load(values + i) * factor).add_to(to + i);
  }

  // Column d's own term and, unless null, its slope. Options are unrelated in it, so their slope is left at 0.
  void effect(std::size_t d, std::span<const Scalar> gaps, Scalar* k, Scalar* slopes) const {
    const Scalar size = value(layout_.effect(d));
    if (!data_.categorical[d]) return kernel_(gaps, effect_precision(d), size, k, slopes);
    for (std::size_t i = 0; i < gaps.size(); i += Lanes::size) ((1 - Lanes::load(&gaps[i])) * size).store(k + i);
  }

  double prior_variance(const GpInputs<Scalar>& at, std::size_t row) const {
    double variance = value(layout_.signal());
    for (std::size_t d = 0; d < layout_.columns; ++d) variance += value(layout_.effect(d)) * at.active[d][row];
    for (std::size_t b = 0; b < at.basis.columns(); ++b) variance += square(at.basis[b][row]);
    return variance;
  }

  // Calls visit(place in a strip, `theirs` for the lanes there, `ours` for the row there).
  void for_each_in_strip(const Scalar* theirs, const Scalar* ours, const auto& visit) const {
    for (std::size_t lane = 0; lane < width; lane += Lanes::size) {
      const Lanes across = Lanes::load(theirs + lane);
      for (std::size_t j = 0, rows = n_; j < rows; ++j) visit(j * width + lane, across, Lanes(ours[j]));
    }
  }

  // Of the data's points with a strip of others.
  std::vector<Scalar> covariances(const GpInputs<Scalar>& at, std::size_t first) const {
    const GpInputs<Scalar>& known = data_.inputs;
    std::vector<Scalar> total(n_ * width);
    std::vector<Scalar> distances(total.size());
    Table scratch(total.size(), 2);
    Scalar* const sums = total.data();
    Scalar* const gaps = scratch[0];
    Scalar* const term = scratch[1];
    for (std::size_t d = 0; d < layout_.columns; ++d) {
      for_each_in_strip(at.x[d] + first, known.x[d], [gaps, widest = widest_gap(d)](std::size_t i, Lanes a, Lanes b) {
        (a - b).squared().min(widest).store(gaps + i);
      });
      add_multiple(distances, precision(d), gaps);
      if (!has_effect(d)) continue;
      effect(d, {gaps, total.size()}, term, nullptr);
      for_each_in_strip(at.active[d] + first, known.active[d],
                        [=](std::size_t i, Lanes a, Lanes b) { (a * b * Lanes::load(term + i)).add_to(sums + i); });
    }
    kernel_(distances, 1, value(layout_.signal()), term, nullptr);
    add_multiple(total, 1, term);
    for (std::size_t feature = 0; feature < at.basis.columns(); ++feature) {
      for_each_in_strip(at.basis[feature] + first, known.basis[feature],
                        [=](std::size_t i, Lanes a, Lanes b) { (a * b).add_to(sums + i); });
    }
    return total;
  }

  // Pairs are the columns of a lower triangle, end to end, so that each pass over them is one long vector loop.
  std::size_t pair_of(std::size_t i, std::size_t j) const { return j * (2 * n_ - j - 1) / 2 + i; }

  void for_each_pair(const auto& visit) const {
    for (std::size_t j = 0, pair = 0; j < n_; ++j) {
      for (std::size_t i = j; i < n_; ++i) visit(pair++, i, j);
    }
  }

  void pair_up() {
    const GpInputs<Scalar>& known = data_.inputs;
    gaps_ = Table(n_ * (n_ + 1) / 2, layout_.columns);
    both_active_ = Table(gaps_.rows(), layout_.columns);
    basis_products_ = std::vector<Scalar>(gaps_.padded_rows());
    for (std::size_t d = 0; d < layout_.columns; ++d) {
      for_each_pair([x = known.x[d], active = known.active[d], gaps = gaps_[d], both = both_active_[d],
                     widest = widest_gap(d)](std::size_t pair, std::size_t i, std::size_t j) {
        gaps[pair] = std::min((x[i] - x[j]) * (x[i] - x[j]), widest);
        both[pair] = active[i] * active[j];
      });
    }
    for (std::size_t b = 0; b < known.basis.columns(); ++b) {
      for_each_pair([basis = known.basis[b], sums = basis_products_.data()](
                        std::size_t pair, std::size_t i, std::size_t j) { sums[pair] += basis[i] * basis[j]; });
    }
  }

  // Rounding, or a kernel that is not positive definite, can defeat Cholesky. Jitter grows until it does not, which
  // is at the latest when the diagonal dominates.
  Cholesky<Exact> factorise(const std::vector<Scalar>& covariances) {
    Lanes largest;
    Lanes sum;
    for (std::size_t i = 0; i < covariances.size(); i += Lanes::size) {
      largest = largest.max(Lanes::load(&covariances[i]).abs());
      sum += Lanes::load(&covariances[i]);
    }
    require(is_finite(sum.sum()), "the kernel gave a correlation that is not finite");
    Cholesky<Exact> factor;
    // With any less, repeated points that disagree get weights so large that their sum loses the mean.
    constexpr double least_share = std::max(16.0 * std::numeric_limits<Scalar>::epsilon(), 1e-12);
    for (double jitter = least_share * largest.largest();; jitter = std::max(10 * jitter, 1e-300)) {
      PackedColumns<Exact> matrix(n_, n_);
      for_each_pair([&](std::size_t pair, std::size_t i, std::size_t j) { matrix[j][i] = covariances[pair]; });
      for (std::size_t j = 0; j < n_; ++j) matrix[j][j] += noise_of(j) + jitter;
      if (factor.factorise(std::move(matrix))) break;
    }
    std::vector<Exact> strip(n_ * exact_width);
    for (std::size_t j = 0; j < n_; ++j) strip[j * exact_width] = data_.targets[j];
    factor.whiten(strip.data());
    white_targets_ = std::vector<double>(n_);
    log_likelihood_ = -0.5 * to_double(n_) * std::log(2 * std::numbers::pi);
    for (std::size_t j = 0; j < n_; ++j) {
      white_targets_[j] = strip[j * exact_width];
      log_likelihood_ -= factor.log_diagonal(j) + 0.5 * square(white_targets_[j]);
    }
    factor.finish_solving(strip.data());
    alpha_ = white_targets_;
    for (std::size_t j = 0; j < n_; ++j) alpha_[j] = strip[j * exact_width];
    return factor;
  }

  // Each derivative of the log likelihood is half the trace of (alpha alpha' - K^-1) dK. This is each pair's weight.
  std::vector<Scalar> trace_weights(const Cholesky<Exact>& factor) const {
    std::vector<Scalar> weights(gaps_.padded_rows());
    for (std::size_t first = 0; first < n_; first += exact_width) {
      const std::size_t end = std::min(first + exact_width, n_);
      std::vector<Exact> inverse(n_ * exact_width);
      for (std::size_t j = first; j < end; ++j) inverse[j * exact_width + j - first] = 1;
      factor.whiten(inverse.data(), first);
      factor.finish_solving(inverse.data(), first);
      for (std::size_t j = first; j < end; ++j) {
        for (std::size_t i = j; i < n_; ++i) {
          weights[pair_of(i, j)] = static_cast<Scalar>(alpha_[i] * alpha_[j] - inverse[i * exact_width + j - first]);
        }
        weights[pair_of(j, j)] /= 2;
      }
    }
    return weights;
  }

  // `terms` and `slopes` have a column for each effect, and then one for the joint term.
  std::vector<double> likelihood_gradient(const Cholesky<Exact>& factor, const Table& terms,
                                          const Table& slopes) const {
    const std::vector<Scalar> weights = trace_weights(factor);
    std::vector<double> gradient(logs_.size());
    for (std::size_t j = 0; j < n_; ++j) {
      gradient[layout_.noise()] += weights[pair_of(j, j)] * values_[layout_.noise()];
      gradient[layout_.uneven_noise()] += weights[pair_of(j, j)] * values_[layout_.uneven_noise()] * data_.noisiness[j];
    }
    Lanes signal;
    for (std::size_t i = 0; i < weights.size(); i += Lanes::size)
      signal += Lanes::load(&weights[i]) * Lanes::load(terms[layout_.columns] + i);
    gradient[layout_.signal()] = signal.sum();
    for (std::size_t d = 0; d < layout_.columns; ++d) {
      Lanes size;
      Lanes through_effect;
      Lanes through_joint;
      for (std::size_t i = 0; i < weights.size(); i += Lanes::size) {
        const Lanes weight = Lanes::load(&weights[i]);
        const Lanes own = weight * Lanes::load(both_active_[d] + i);
        const Lanes gap = Lanes::load(gaps_[d] + i);
        size += own * Lanes::load(terms[d] + i);
        through_effect += own * gap * Lanes::load(slopes[d] + i);
        through_joint += weight * gap * Lanes::load(slopes[layout_.columns] + i);
      }
      gradient[layout_.effect(d)] = size.sum();
      gradient[d] = precision(d) * through_joint.sum() + effect_precision(d) * through_effect.sum();
      gradient[layout_.effect_scale()] += effect_precision(d) * through_effect.sum();
    }
    return gradient;
  }

  GpData<Scalar> data_;
  Profile<Scalar> kernel_;
  GpLayout layout_;
  std::size_t n_;
  Table gaps_;  // squared, by pair and column
  Table both_active_;
  std::vector<Scalar> basis_products_;
  std::vector<double> logs_;
  std::vector<double> values_;  // of the parameters
  Cholesky<Scalar> factor_;
  std::vector<double> white_targets_;  // L^-1 y
  std::vector<double> alpha_;          // K^-1 y
  double log_likelihood_ = 0;
};

}  // namespace hone::detail
