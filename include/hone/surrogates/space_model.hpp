#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/schema.hpp>
#include <hone/surrogates/evidence.hpp>
#include <hone/surrogates/gaussian_process.hpp>
#include <hone/surrogates/region.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

struct Forecast {
  std::vector<double> means;
  std::vector<double> deviations;
};

// What is expected of a function before any trial. The data can overrule all of it.
struct Expectations {
  double level = 0;                                          // far from every trial
  std::function<Forecast(std::span<const UnitRow>)> hint{};  // a related function
};

// A Gaussian process over a whole space, with its numbers, choices and conditional parameters.
template <class Scalar>
class SpaceModel {
 public:
  // `frame` is stretched to the unit cube, where the priors on length scales hold.
  SpaceModel(const Schema& schema, Profile<Scalar> kernel, Region frame, Expectations expectations,
             const Evidence& evidence)
      : schema_(&schema),
        frame_(std::move(frame)),
        expectations_(std::move(expectations)),
        process_(data_of(evidence), std::move(kernel)) {}

  std::vector<double> fit() { return process_.most_probable(8); }
  void condition(std::vector<double> logs) { process_.condition(std::move(logs)); }

  double noise_deviation(std::size_t row) const { return std::sqrt(process_.noise_of(row)); }

  Forecast predict(std::span<const UnitRow> rows) const {
    Forecast forecast;
    const auto posterior = process_.predict(inputs_of(rows, forecast.means));
    forecast.deviations.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      forecast.means[i] += posterior.mean[to_index(i)];
      forecast.deviations[i] = std::sqrt(posterior.variance[to_index(i)] + 1e-7);
    }
    return forecast;
  }

 private:
  GpData<Scalar> data_of(const Evidence& evidence) const {
    GpData<Scalar> data{.noisiness = evidence.noisiness};
    data.inputs = inputs_of(evidence.rows, data.targets);
    for (std::size_t i = 0; i < data.targets.size(); ++i) data.targets[i] = evidence.targets[i] - data.targets[i];
    for (const Dimension& dimension : *schema_) data.categorical.push_back(dimension.categorical());
    return data;
  }

  GpInputs<Scalar> inputs_of(std::span<const UnitRow> rows, std::vector<double>& prior_means) const {
    using Table = typename GpInputs<Scalar>::Table;
    const Eigen::Index count = std::ssize(rows);
    const Eigen::Index columns = std::ssize(*schema_);
    GpInputs<Scalar> inputs{Table(count, columns), Table(count, columns), Table(count, 2)};
    prior_means = expectations_.hint ? expectations_.hint(rows).means : std::vector<double>(rows.size());
    for (Eigen::Index i = 0; i < count; ++i) {
      for (std::size_t d = 0; d < schema_->size(); ++d) {
        const float unit = rows[to_size(i)][d];
        const double number = unit == inactive_unit ? 0.5 : (unit - frame_.low[d]) / frame_.width(d);
        inputs.x(i, to_index(d)) = static_cast<Scalar>((*schema_)[d].categorical() ? unit : number);
        inputs.active(i, to_index(d)) = unit == inactive_unit ? 0 : 1;
      }
      // Each expectation is both a part of the prior mean and a basis function, whose weight corrects that part.
      const double hinted = prior_means[to_size(i)];
      prior_means[to_size(i)] = expectations_.level + hint_weight * hinted;
      inputs.basis(i, 0) = static_cast<Scalar>(level_doubt);
      inputs.basis(i, 1) = static_cast<Scalar>(hint_doubt * hinted);
    }
    return inputs;
  }

  static constexpr double level_doubt = 0.6;
  static constexpr double hint_weight = 0.7;
  static constexpr double hint_doubt = 0.5;

  const Schema* schema_;
  Region frame_;
  Expectations expectations_;
  GaussianProcess<Scalar> process_;
};

}  // namespace hone::detail
