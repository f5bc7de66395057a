// What a call of `cross_validate` or `tune` has named, without its types. This is where their templates end.
#pragma once

#include <functional>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/validation/any_metric.hpp>
#include <hone/validation/estimator_type.hpp>
#include <hone/validation/folds.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

struct ValidationSetup {
  EstimatorType estimator;
  std::function<Folds(const Dataset&)> split{};  // empty for the default folds
  std::vector<AnyMetric> metrics{};              // empty for the default metric
};

// What is no splitter, or no metric, stands for the default. The splitter must outlive the result.
template <Estimator E, class S, class M>
ValidationSetup make_setup([[maybe_unused]] const S& splitter, [[maybe_unused]] const M& metric) {
  ValidationSetup setup{EstimatorType::of<E>()};
  if constexpr (Splitter<S>) setup.split = [&splitter](const Dataset& data) -> Folds { return splitter.split(data); };
  if constexpr (Metric<M>) add_metric<ModelOf<E>>(setup.metrics, metric);
  return setup;
}

}  // namespace hone::detail
