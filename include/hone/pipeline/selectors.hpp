// Steps that keep some of the columns.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/pipeline/category_statistics.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/order.hpp>
#include <hone/support/settings.hpp>

namespace hone {

struct Selection {
  Rows kept{};  // column numbers, ascending
  Eigen::Index inputs = 0;

  template <class Predicate>
  static Selection where(Eigen::Index inputs, Predicate keeps) {
    return {detail::split_where(inputs, keeps).test, inputs};
  }

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    detail::check_width("selector", x, inputs);
    Eigen::MatrixXd chosen = detail::uninitialised(x.rows(), std::ssize(kept));
    for (Eigen::Index place = 0; const Eigen::Index column : kept) chosen.col(place++) = x.col(column);
    return chosen;
  }

  // The columns that were left out are 0.
  template <class = OnUse>
  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& chosen) const {
    detail::check_width("selector", chosen, std::ssize(kept));
    Eigen::MatrixXd x = detail::zeros(chosen.rows(), inputs);
    for (Eigen::Index place = 0; const Eigen::Index column : kept) x.col(column) = chosen.col(place++);
    return x;
  }

  template <class = OnUse>
  Columns columns(const Columns& input) const {
    Columns output;
    for (const Eigen::Index column : kept) output.push_back(input[detail::to_size(column)]);
    return output;
  }
};

namespace detail {

// At least one column. Of two with one score, the earlier is kept.
template <class = OnUse>
Selection best_percent(const Eigen::VectorXd& scores, double percent) {
  check_setting(percent > 0 && percent <= 100, "selector: percent", percent, "above 0 and at most 100");
  const std::vector<std::size_t> order =
      order_by(to_size(scores.size()), [&](std::size_t i) { return -scores[to_index(i)]; });
  const double count = std::max(1.0, std::round(percent * to_double(order.size()) / 100));
  std::vector<std::size_t> ranks(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return Selection::where(scores.size(),
                          [&](Eigen::Index column) { return to_double(ranks[to_size(column)]) < count; });
}

}  // namespace detail

struct DropColumns {
  using Model = Selection;

  Rows positions{};  // counted from 0

  template <class = OnUse>
  Model fit(const Dataset& data) const {
    std::vector<bool> dropped(detail::to_size(data.x.cols()));
    for (const Eigen::Index column : positions) {
      detail::require(column >= 0 && column < data.x.cols(),
                      "DropColumns: there is no column {}: x has {}, counted from 0", column, data.x.cols());
      dropped[detail::to_size(column)] = true;
    }
    return Selection::where(data.x.cols(), [&](Eigen::Index column) { return !dropped[detail::to_size(column)]; });
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::DropColumns", {{"positions", positions}});
  }
};

// Keeps the columns whose variance is above the threshold.
struct VarianceThreshold {
  using Model = Selection;

  double threshold = 0;

  template <class = OnUse>
  Model fit(const Dataset& data) const {
    detail::check_setting(threshold >= 0, "VarianceThreshold: threshold", threshold, "at least 0");
    Selection selection = Selection::where(
        data.x.cols(), [&](Eigen::Index column) { return detail::column_variance(data, column) > threshold; });
    detail::require(!selection.kept.empty(), "VarianceThreshold: no column has a variance above {}", threshold);
    return selection;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::VarianceThreshold", {{"threshold", threshold}});
  }
};

// Keeps the columns with the highest F-scores: of the analysis of variance, or of a straight line for regression.
// A column of more than two categories is scored by how much the target differs between them.
template <TaskKind Kind>
struct SelectPercentile {
  using Model = Selection;

  double percent = 10;

  Model fit(const Dataset& data) const {
    detail::check_targets(data.rows(), data.y, data.weights);
    detail::check_complete("SelectPercentile", data.x);
    using Matrix = Later<Eigen::MatrixXd, SelectPercentile>;
    const Matrix& x = data.x;
    Eigen::VectorXd explained(x.cols());  // F rises with this share of the variance
    const auto share = [](double part, double whole) { return whole > 0 && is_finite(whole) ? part / whole : -1; };
    if constexpr (Kind == TaskKind::classification) {
      const detail::ClassMoments<Matrix> moments(x, data.weights, detail::rows_by_class(data));
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        const double between = moments.variance_between(column);
        explained[column] = detail::needs_encoding(data, column)
                                ? detail::association_with_classes(data, column)
                                : share(between, between + moments.variance_within(column));
      }
    } else {
      const Later<Eigen::ArrayXd, Matrix> y = data.y.array() - detail::mean_of(data.y, data.weights);
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        if (detail::needs_encoding(data, column)) {  // in the same units: those of the target's variance
          explained[column] =
              detail::share_explained_by_categories(data, column) * detail::weighted_mean(y.square(), data.weights);
          continue;
        }
        const double mean = detail::mean_of(x.col(column), data.weights);
        const double covariance = detail::weighted_mean((x.col(column).array() - mean) * y, data.weights);
        explained[column] =
            share(detail::square(covariance), detail::variance_about(mean, x.col(column), data.weights));
      }
    }
    return detail::best_percent(explained, percent);
  }

  CppText cpp() const {
    return cpp_struct(Kind == TaskKind::classification ? "hone::SelectByClassF" : "hone::SelectByRegressionF",
                      {{"percent", percent}});
  }
};

using SelectByClassF = SelectPercentile<TaskKind::classification>;
using SelectByRegressionF = SelectPercentile<TaskKind::regression>;

// Keeps the columns that matter most to a model with `importances()`, such as a forest.
template <Estimator E>
struct SelectByImportance {
  using Model = Selection;

  E estimator{};
  double percent = 50;

  Model fit(const Dataset& data) const {
    return detail::best_percent(hone::fit(estimator, data).importances(), percent);
  }

  CppText cpp() const { return detail::cpp_braces("hone::SelectByImportance", {cpp_of(estimator), cpp_of(percent)}); }
};

template <class E>
SelectByImportance(E, double = 0) -> SelectByImportance<E>;

}  // namespace hone
