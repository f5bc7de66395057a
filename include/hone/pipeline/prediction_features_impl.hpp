#pragma once

#include <algorithm>
#include <iterator>
#include <utility>

#include <hone/data/partition.hpp>
#include <hone/pipeline/compose.hpp>
#include <hone/pipeline/prediction_features.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

HONE_INLINE Eigen::MatrixXd FittedPredictions::transform(const Eigen::MatrixXd& x) const {
  const Eigen::MatrixXd outputs = model.outputs(x, model.classes());
  return side_by_side({&x, &outputs}, x.rows());
}

HONE_INLINE Transformed fit_predictions(const AnyEstimator& estimator, int folds, std::uint64_t seed,
                                        const Dataset& data) {
  // Folds are made of whole groups, or of single rows if there are no groups.
  const Grouping units = data.groups.empty() ? Grouping{row_range(0, data.rows()), data.rows()} : number_groups(data);
  require(folds >= 2 && folds <= units.count,
          "PredictionFeatures: folds is {}, but must be from 2 to the {} rows or groups", folds, units.count);
  Rows order = row_range(0, units.count);
  Rng(seed).shuffle(order);
  Rows fold_of_unit(order.size());
  for (Eigen::Index dealt = 0; const Eigen::Index unit : order) fold_of_unit[to_size(unit)] = dealt++ % folds;

  AnyModel model = hone::fit(estimator, data);
  Eigen::MatrixXd out_of_fold(data.rows(), std::max<Eigen::Index>(1, std::ssize(model.classes())));
  for (int fold = 0; fold < folds; ++fold) {
    const Split split = split_where(
        data.rows(), [&](Eigen::Index row) { return fold_of_unit[to_size(units.of_row[to_size(row)])] == fold; });
    const Eigen::MatrixXd outputs =
        hone::fit(estimator, data.subset(split.train)).outputs(take_rows(data.x, split.test), model.classes());
    for (Eigen::Index i = 0; const Eigen::Index row : split.test) out_of_fold.row(row) = outputs.row(i++);
  }
  Columns columns = data.columns;
  if (!columns.empty()) columns.resize(columns.size() + to_size(out_of_fold.cols()), {"prediction"});
  return {FittedPredictions{std::move(model)}, side_by_side({&data.x, &out_of_fold}, data.rows()), std::move(columns),
          true};
}

}  // namespace hone::detail
