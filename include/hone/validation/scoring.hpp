// Scores a model that is already fitted.
#pragma once

#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/support/config.hpp>
#include <hone/validation/any_metric.hpp>
#include <hone/validation/estimator_type.hpp>
#include <hone/validation/metric.hpp>

namespace hone {
namespace detail {

// By the first metric. The model was fitted on the classes `seen`, if they are known, with the codes of `layout`.
double score_model(const void* model, const ModelType& type, const std::vector<AnyMetric>& metrics, const Dataset& data,
                   const Dataset& layout, const std::vector<double>& seen);

}  // namespace detail

// A fitted model's score on `data`, which is recoded by name if the model has a `layout`. A model without `classes()`
// is taken to know those of `data`.
template <FittedModel Model, Metric M>
double score(const Model& model, const Dataset& data, const M& metric) {
  std::vector<double> seen;
  if constexpr (requires { seen = model.classes(); }) seen = model.classes();
  std::vector<detail::AnyMetric> metrics;
  detail::add_metric<Model>(metrics, metric);
  const detail::ModelType type = detail::ModelType::of<Model>();
  if constexpr (detail::HasLayout<Model>) {
    return detail::score_model(&model, type, metrics, data, model.layout, seen);
  } else {
    return detail::score_model(&model, type, metrics, data, Dataset{}, seen);
  }
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/scoring_impl.hpp>
#endif
