// GpRegressor's checks, and its scaling of the data to the units that the hyperprior assumes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
#include <hone/support/spread.hpp>
#include <hone/surrogates/gp_fit.hpp>
#include <hone/surrogates/gp_posterior.hpp>
#include <hone/surrogates/gp_regressor.hpp>

namespace hone::detail {

inline void check_gp_cells(const char* name, const double* cells, Eigen::Index rows, Eigen::Index columns) {
  for (Eigen::Index row = 0; row < rows; ++row) {
    for (Eigen::Index column = 0; column < columns; ++column) {
      const double value = cells[column * rows + row];
      require(is_finite(value) && std::abs(value) < 1e150, "{} has {} in row {}, but must be finite and below 1e150",
              name, value, row);
    }
  }
}

inline void check_gp_parameters(const GpParameters& given, std::size_t columns) {
  require(given.length_scales.size() == columns && (given.effects.empty() || given.effects.size() == columns),
          "there are {} length scales and {} effects for {} columns", given.length_scales.size(), given.effects.size(),
          columns);
  for (const double scale : given.length_scales)
    require(is_finite(scale) && scale > 0, "a length scale is {}, but must be above 0", scale);
  std::vector<double> variances = given.effects;
  variances.push_back(given.signal);
  variances.push_back(given.noise);
  for (const double variance : variances)
    require(is_finite(variance) && variance >= 0, "a variance is {}, but must be at least 0", variance);
  require(is_finite(given.effect_scale) && given.effect_scale > 0, "effect_scale is {}, but must be above 0",
          given.effect_scale);
}

// Maps the training inputs to the unit cube, and the targets to mean 0 and variance 1.
class GpScaling {
 public:
  GpScaling(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) : target_(std::span(y.data(), to_size(y.size()))) {
    for (Eigen::Index d = 0; d < x.cols(); ++d) {
      const auto [low, high] = std::minmax_element(&x(0, d), &x(0, d) + x.rows());
      lows_.push_back(*low);
      widths_.push_back(*high > *low ? *high - *low : 1);
    }
  }

  static std::vector<std::size_t> all_rows(const Eigen::MatrixXd& x) {
    std::vector<std::size_t> rows(to_size(x.rows()));
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    return rows;
  }

  GpData<double> data(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const std::vector<std::size_t>& rows) const {
    GpData<double> scaled{inputs(x, rows), {}, std::vector<double>(rows.size())};
    for (const std::size_t row : rows) scaled.targets.push_back(target_.standardised(y[to_index(row)]));
    return scaled;
  }

  GpInputs<double> queries(const Eigen::MatrixXd& x) const {
    require(x.cols() == std::ssize(lows_), "x has {} columns, but the model was fitted on {}", x.cols(), lows_.size());
    check_gp_cells("x", x.data(), x.rows(), x.cols());
    return inputs(x, all_rows(x));
  }

  GpHyperparameters scaled(GpParameters given) const {
    // The lower limits keep 1 / length scale² finite.
    for (std::size_t d = 0; d < widths_.size(); ++d)
      given.length_scales[d] = std::max(given.length_scales[d] / widths_[d], shortest_scale);
    given.effect_scale = std::max(given.effect_scale, shortest_scale);
    given.effects.resize(widths_.size());
    return {given};
  }

  GpParameters unscaled(GpParameters fitted) const {
    for (std::size_t d = 0; d < widths_.size(); ++d) fitted.length_scales[d] *= widths_[d];
    return fitted;
  }

  Eigen::VectorXd unscaled_means(const std::vector<double>& means) const {
    Eigen::VectorXd given(std::ssize(means));
    for (std::size_t i = 0; i < means.size(); ++i) given[to_index(i)] = target_.mean + target_.unit() * means[i];
    return given;
  }

  double unscaled_deviation(double variance) const { return target_.unit() * std::sqrt(variance); }

 private:
  static constexpr double shortest_scale = 1e-30;

  GpInputs<double> inputs(const Eigen::MatrixXd& x, const std::vector<std::size_t>& rows) const {
    GpInputs<double> points(rows.size(), lows_.size(), 0);
    for (std::size_t d = 0; d < lows_.size(); ++d) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        points.x(i, d) = (x(to_index(rows[i]), to_index(d)) - lows_[d]) / widths_[d];
        points.active(i, d) = 1;
      }
    }
    return points;
  }

  std::vector<double> lows_;
  std::vector<double> widths_;
  Spread target_;
};

// The rows on which hyperparameters are fitted. Each step of the fit costs a factorisation, and memory for every
// pair of rows in every column, so a large table gives a random sample.
inline std::vector<std::size_t> gp_fitting_rows(const Eigen::MatrixXd& x) {
  constexpr double fewest_rows = 50;
  constexpr double most_rows = 1000;
  constexpr double most_cells = 2e7;  // rows squared times columns
  const double size = std::clamp(std::sqrt(most_cells / to_double(x.cols())), fewest_rows, most_rows);
  std::vector<std::size_t> rows = GpScaling::all_rows(x);
  Rng().shuffle(rows);
  rows.resize(std::min(rows.size(), to_size(size)));
  return rows;
}

struct GpRegression::Fitted {
  GpScaling scaling;
  GpPosterior<double> posterior;
  KernelKind kernel;
  Eigen::MatrixXd x;
  Eigen::VectorXd y;
};

HONE_ON_USE GpRegression::GpRegression(const AnyKernel<double>& kernel, KernelKind kind,
                                       const std::optional<GpParameters>& parameters, const Eigen::MatrixXd& x,
                                       const Eigen::VectorXd& y) {
  require(x.rows() == y.size() && x.size() > 0,
          "x is {} by {} and y has {} rows, but they need the same rows, and at least one", x.rows(), x.cols(),
          y.size());
  require(x.rows() <= most_rows, "x has {} rows, but GpRegressor takes up to {}", x.rows(), most_rows);
  check_gp_cells("x", x.data(), x.rows(), x.cols());
  check_gp_cells("y", y.data(), y.size(), 1);
  if (parameters) check_gp_parameters(*parameters, to_size(x.cols()));

  constexpr int fitting_steps = 40;
  const GpScaling scaling(x, y);
  const std::vector<bool> categorical(to_size(x.cols()), false);
  const GpHyperparameters theta =
      parameters ? scaling.scaled(*parameters)
                 : fit_hyperparameters(kernel, categorical, scaling.data(x, y, gp_fitting_rows(x)), {}, fitting_steps);
  fitted_ = std::make_shared<const Fitted>(
      Fitted{scaling, {{kernel, categorical, theta}, scaling.data(x, y, GpScaling::all_rows(x))}, kind, x, y});
}

HONE_INLINE GpPrediction GpRegression::posterior(const Eigen::MatrixXd& x) const {
  const GpScaling& scaling = fitted_->scaling;
  const GpMarginals marginals = fitted_->posterior.predict(scaling.queries(x));
  GpPrediction prediction{scaling.unscaled_means(marginals.means), Eigen::VectorXd(x.rows())};
  for (Eigen::Index row = 0; row < x.rows(); ++row)
    prediction.deviation[row] = scaling.unscaled_deviation(marginals.variances[to_size(row)]);
  return prediction;
}

HONE_INLINE Eigen::VectorXd GpRegression::predict(const Eigen::MatrixXd& x) const {
  return fitted_->scaling.unscaled_means(fitted_->posterior.means(fitted_->scaling.queries(x)));
}

HONE_INLINE GpParameters GpRegression::parameters() const {
  return fitted_->scaling.unscaled(fitted_->posterior.hyperparameters());
}

HONE_INLINE GpForm GpRegression::saved_form() const { return {fitted_->kernel, parameters(), fitted_->x, fitted_->y}; }

HONE_INLINE double GpRegression::log_likelihood() const { return fitted_->posterior.log_likelihood(); }

}  // namespace hone::detail
