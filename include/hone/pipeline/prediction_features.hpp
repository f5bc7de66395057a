#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/partition.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/pipeline/compose.hpp>
#include <hone/support/random.hpp>

namespace hone {
namespace detail {

struct FittedPredictions {
  AnyModel model;

  template <class = OnUse>
  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    const Eigen::MatrixXd outputs = model.outputs(x, model.classes());
    return side_by_side({&x, &outputs}, x.rows());
  }
};

template <class = OnUse>
Transformed fit_predictions(const AnyEstimator& estimator, int folds, std::uint64_t seed, const Dataset& data) {
  const Grouping units = data.groups.empty() ? Grouping{row_range(0, data.rows()), data.rows()} : number_groups(data);
  require(folds >= 2 && folds <= units.count,
          "PredictionFeatures: folds is {}, but must be from 2 to the {} rows or groups", folds, units.count);
  Rows order = row_range(0, units.count);
  Rng(seed).shuffle(order);
  Rows fold_of_unit(order.size());
  for (Eigen::Index dealt = 0; const Eigen::Index unit : order) fold_of_unit[to_size(unit)] = dealt++ % folds;

  AnyModel model = hone::fit(estimator, data);
  Eigen::MatrixXd unseen(data.rows(), std::max<Eigen::Index>(1, std::ssize(model.classes())));
  for (int fold = 0; fold < folds; ++fold) {
    const Split split = split_where(
        data.rows(), [&](Eigen::Index row) { return fold_of_unit[to_size(units.of_row[to_size(row)])] == fold; });
    const Eigen::MatrixXd outputs =
        hone::fit(estimator, data.subset(split.train)).outputs(take_rows(data.x, split.test), model.classes());
    for (Eigen::Index i = 0; const Eigen::Index row : split.test) unseen.row(row) = outputs.row(i++);
  }
  Columns columns = data.columns;
  if (!columns.empty()) columns.resize(columns.size() + to_size(unseen.cols()), {"prediction"});
  return {FittedPredictions{std::move(model)}, side_by_side({&data.x, &unseen}, data.rows()), std::move(columns), true};
}

}  // namespace detail

// Adds a model's predictions, or its probabilities, after the columns. Training rows get those of models that have not
// seen them, so that later steps trust the feature no more than it deserves.
template <Estimator E>
struct PredictionFeatures {
  E estimator{};
  int folds = 3;
  std::uint64_t seed = 0;

  AnyTransform fit(const Dataset& data) const { return fit_transform(data).fitted; }
  Transformed fit_transform(const Dataset& data) const { return detail::fit_predictions(estimator, folds, seed, data); }

  CppText cpp() const {
    return detail::cpp_braces("hone::PredictionFeatures", {cpp_of(estimator), cpp_of(folds), cpp_of(seed)});
  }
};

template <class E>
PredictionFeatures(E, int = 0, std::uint64_t = 0) -> PredictionFeatures<E>;

}  // namespace hone
