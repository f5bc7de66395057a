#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>
#include <hone/support/spread.hpp>
#include <hone/surrogates/gaussian_process.hpp>

namespace hone {

struct GpPrediction {
  Eigen::VectorXd mean;
  Eigen::VectorXd deviation;  // of the function, without the noise
};

// Gp's surrogate by itself: regression that also says how sure it is. The targets are standardised inside.
template <Kernel K = Matern52>
struct GpRegressor {
  static constexpr bool takes_categories = false;

  K kernel{};

  // With length scales in the units of x, and variances as shares of that of y. Left empty, they are fitted.
  std::optional<GpParameters> parameters{};

  // Time is cubic in the rows, and memory grows with their square.
  static constexpr Eigen::Index most_rows = 5000;

  class Model {
   public:
    GpPrediction posterior(const Eigen::MatrixXd& x) const {
      const detail::GpPosterior found = process_.predict(queries_of(x));
      GpPrediction prediction{in_given_units(found.means), Eigen::VectorXd(x.rows())};
      for (std::size_t row = 0; row < found.variances.size(); ++row)
        prediction.deviation[detail::to_index(row)] = target_.unit() * std::sqrt(found.variances[row]);
      return prediction;
    }

    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return in_given_units(process_.means(queries_of(x))); }

    GpParameters parameters() const {
      GpParameters fitted = parameter_layout().parameters(process_.logs());
      for (std::size_t d = 0; d < spans_.size(); ++d) fitted.length_scales[d] *= spans_[d].second;
      return fitted;
    }

    // Of the standardised targets.
    double log_likelihood() const { return process_.log_likelihood(); }

    Dataset layout{};  // the names and codes that it was fitted on

   private:
    friend GpRegressor;
    using Scalar = Later<double, K>;

    Model(const GpRegressor& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y)
        : spans_(spans_of(x)),
          target_(std::span(y.data(), detail::to_size(y.size()))),
          process_(data_of(x, y), detail::profile_of<Scalar>(settings.kernel)) {
      if (!settings.parameters) {
        process_.condition_once(most_probable(settings.kernel, x, y));
        return;
      }
      GpParameters given = *settings.parameters;
      for (std::size_t d = 0; d < spans_.size(); ++d) given.length_scales[d] /= spans_[d].second;
      process_.condition_once(parameter_layout().logs(given));
    }

    // Each step of the climb costs a factorisation and four tables of pairs by columns, so a large table gives a
    // sample.
    std::vector<double> most_probable(const K& covariance, const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
      constexpr int steps = 40;
      constexpr double least_sample = 50;
      constexpr double largest_sample = 1000;
      constexpr double most_cells = 2e7;  // rows squared times columns
      const double size = std::clamp(std::sqrt(most_cells / detail::to_double(x.cols())), least_sample, largest_sample);
      Rows sample = detail::row_range(0, x.rows());
      Rng().shuffle(sample);
      sample.resize(std::min(sample.size(), detail::to_size(size)));
      std::ranges::sort(sample);
      detail::GaussianProcess<Scalar> process(data_of(detail::take_rows(x, sample), detail::take_rows(y, sample)),
                                              detail::profile_of<Scalar>(covariance));
      return process.most_probable(steps);
    }

    Eigen::VectorXd in_given_units(const std::vector<double>& means) const {
      Eigen::VectorXd given(std::ssize(means));
      for (std::size_t row = 0; row < means.size(); ++row)
        given[detail::to_index(row)] = target_.mean + target_.unit() * means[row];
      return given;
    }

    detail::GpInputs<Scalar> queries_of(const Eigen::MatrixXd& x) const {
      detail::require(x.cols() == std::ssize(spans_), "x has {} columns, but the model was fitted on {}", x.cols(),
                      spans_.size());
      require_finite("x", x);
      return inputs_of(x);
    }

    detail::GpLayout parameter_layout() const { return {spans_.size()}; }

    static std::vector<std::pair<double, double>> spans_of(const Later<Eigen::MatrixXd, K>& x) {
      std::vector<std::pair<double, double>> spans;
      for (const auto& column : x.colwise()) {
        const double width = column.maxCoeff() - column.minCoeff();
        spans.emplace_back(column.minCoeff(), width > 0 ? width : 1);
      }
      return spans;
    }

    detail::GpInputs<Scalar> inputs_of(const Eigen::MatrixXd& x) const {
      detail::GpInputs<Scalar> inputs(detail::to_size(x.rows()), spans_.size(), 0);
      for (std::size_t d = 0; d < spans_.size(); ++d) {
        const auto [low, width] = spans_[d];
        for (Eigen::Index row = 0; row < x.rows(); ++row)
          inputs.x[d][row] = (x(row, detail::to_index(d)) - low) / width;
        std::fill_n(inputs.active[d], x.rows(), 1);
      }
      return inputs;
    }

    detail::GpData<Scalar> data_of(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
      std::vector<double> targets(detail::to_size(y.size()));
      for (std::size_t row = 0; row < targets.size(); ++row) targets[row] = target_.standardised(y.data()[row]);
      return {inputs_of(x), detail::ColumnFlags(spans_.size()), targets, std::vector(targets.size(), 0.0)};
    }

    std::vector<std::pair<double, double>> spans_;  // each column's lowest value and width
    detail::Spread target_;
    detail::GaussianProcess<Scalar> process_;
  };

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    detail::require(x.rows() == y.size() && x.size() > 0,
                    "x is {} by {} and y has {} rows, but they need the same rows, and at least one", x.rows(),
                    x.cols(), y.size());
    detail::require(x.rows() <= most_rows, "x has {} rows, but GpRegressor takes up to {}", x.rows(), most_rows);
    require_finite("x", x);
    require_finite("y", y);
    if (parameters) check(*parameters, detail::to_size(x.cols()));
    return {*this, x, y};
  }

 private:
  static void require_finite(const char* name, const auto& values) {
    for (Eigen::Index row = 0; row < values.rows(); ++row) {
      for (Eigen::Index column = 0; column < values.cols(); ++column) {
        const double value = values(row, column);
        detail::require(is_finite(value) && std::abs(value) < 1e150,
                        "{} has {} in row {}, but must be finite and below 1e150", name, value, row);
      }
    }
  }

  static void check(const GpParameters& given, std::size_t columns) {
    detail::require(given.length_scales.size() == columns && (given.effects.empty() || given.effects.size() == columns),
                    "there are {} length scales and {} effects for {} columns", given.length_scales.size(),
                    given.effects.size(), columns);
    for (const double scale : given.length_scales)
      detail::require(is_finite(scale) && scale > 0, "a length scale is {}, but must be above 0", scale);
    std::vector<double> variances = given.effects;
    variances.insert(variances.end(), {given.signal, given.noise});
    for (const double variance : variances)
      detail::require(is_finite(variance) && variance >= 0, "a variance is {}, but must be at least 0", variance);
    detail::require(is_finite(given.effect_scale) && given.effect_scale > 0, "effect_scale is {}, but must be above 0",
                    given.effect_scale);
  }
};

}  // namespace hone
