#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/schema/schema.hpp>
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
  void condition(const std::vector<double>& logs) { process_.condition(logs); }

  double noise_deviation(std::size_t row) const { return std::sqrt(process_.noise_of(row)); }

  Forecast predict(std::span<const UnitRow> rows) const {
    Forecast forecast;
    GpPosterior posterior = process_.predict(inputs_of(rows, forecast.means));
    forecast.deviations = std::move(posterior.variances);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      forecast.means[i] += posterior.means[i];
      forecast.deviations[i] = std::sqrt(forecast.deviations[i] + 1e-7);
    }
    return forecast;
  }

 private:
  GpData<Scalar> data_of(const Evidence& evidence) const {
    std::vector<double> targets;
    GpInputs<Scalar> inputs = inputs_of(evidence.rows, targets);
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = evidence.targets[i] - targets[i];
    ColumnFlags categorical(schema_->size());
    for (std::size_t d = 0; d < categorical.size(); ++d) categorical[d] = (*schema_)[d].categorical();
    return {std::move(inputs), std::move(categorical), std::move(targets), evidence.noisiness};
  }

  GpInputs<Scalar> inputs_of(std::span<const UnitRow> rows, std::vector<double>& prior_means) const {
    GpInputs<Scalar> inputs(rows.size(), schema_->size(), 2);
    prior_means = expectations_.hint ? expectations_.hint(rows).means : std::vector<double>(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t d = 0; d < schema_->size(); ++d) {
        const float unit = rows[i][d];
        const double number = unit == inactive_unit ? 0.5 : (unit - frame_.low[d]) / frame_.width(d);
        inputs.x[d][i] = static_cast<Scalar>((*schema_)[d].categorical() ? unit : number);
        inputs.active[d][i] = unit == inactive_unit ? 0 : 1;
      }
      // Each expectation is both a part of the prior mean and a basis function, whose weight corrects that part.
      const double hinted = prior_means[i];
      prior_means[i] = expectations_.level + hint_weight * hinted;
      inputs.basis[0][i] = static_cast<Scalar>(level_doubt);
      inputs.basis[1][i] = static_cast<Scalar>(hint_doubt * hinted);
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
