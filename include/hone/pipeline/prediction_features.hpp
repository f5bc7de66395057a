#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/random.hpp>
#include <hone/data/partition.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/pipeline/compose.hpp>

namespace hone {
namespace detail {

struct FittedPredictions {
  AnyModel model;

  template <class = OnUse>
  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    return side_by_side({x, model.outputs(x, model.classes())}, x.rows());
  }
};

template <class = OnUse>
Transformed fit_predictions(const AnyEstimator& estimator, int folds, std::uint64_t seed, const Dataset& data) {
  std::vector<Rows> units = data.groups.empty() ? std::vector<Rows>{} : rows_by_group(data);
  for (Eigen::Index row = 0; data.groups.empty() && row < data.rows(); ++row) units.push_back({row});
  require(folds >= 2 && folds <= std::ssize(units),
          "PredictionFeatures: folds is {}, but must be from 2 to the {} rows or groups", folds, units.size());
  Rng(seed).shuffle(units);
  std::vector<int> fold_of_row(to_size(data.rows()));
  for (int dealt = 0; const Rows& unit : units) {
    for (const Eigen::Index row : unit) fold_of_row[to_size(row)] = dealt % folds;
    ++dealt;
  }

  AnyModel model = hone::fit(estimator, data);
  Eigen::MatrixXd unseen(data.rows(), std::max<Eigen::Index>(1, std::ssize(model.classes())));
  for (int fold = 0; fold < folds; ++fold) {
    const Split split = split_where(data.rows(), [&](Eigen::Index row) { return fold_of_row[to_size(row)] == fold; });
    const Eigen::MatrixXd outputs =
        hone::fit(estimator, data.subset(split.train)).outputs(take_rows(data.x, split.test), model.classes());
    for (Eigen::Index i = 0; const Eigen::Index row : split.test) unseen.row(row) = outputs.row(i++);
  }
  Columns columns = data.columns;
  if (!columns.empty()) columns.resize(columns.size() + to_size(unseen.cols()), {"prediction"});
  return {FittedPredictions{std::move(model)}, side_by_side({data.x, unseen}, data.rows()), std::move(columns), true};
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
