// Steps that keep some of the columns.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/settings.hpp>
#include <hone/data/estimator.hpp>
#include <hone/data/partition.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>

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
    Eigen::MatrixXd chosen(x.rows(), std::ssize(kept));
    for (Eigen::Index place = 0; const Eigen::Index column : kept) chosen.col(place++) = x.col(column);
    return chosen;
  }

  // The columns that were left out are 0.
  template <class = OnUse>
  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& chosen) const {
    detail::check_width("selector", chosen, std::ssize(kept));
    Eigen::MatrixXd x = Eigen::MatrixXd::Zero(chosen.rows(), inputs);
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
  Rows order = row_range(0, scores.size());
  std::sort(order.begin(), order.end(),
            [&](Eigen::Index a, Eigen::Index b) { return std::pair(-scores[a], a) < std::pair(-scores[b], b); });
  order.resize(std::min(order.size(), to_size(std::max(1.0, std::round(percent * to_double(order.size()) / 100)))));
  std::sort(order.begin(), order.end());
  return {std::move(order), scores.size()};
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
        data.x.cols(), [&](Eigen::Index column) { return detail::ColumnValues(data, column).variance() > threshold; });
    detail::require(!selection.kept.empty(), "VarianceThreshold: no column has a variance above {}", threshold);
    return selection;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::VarianceThreshold", {{"threshold", threshold}});
  }
};

// Keeps the columns with the highest F-scores: of the analysis of variance, or of a straight line for regression.
template <TaskKind Kind>
struct SelectPercentile {
  using Model = Selection;

  double percent = 10;

  Model fit(const Dataset& data) const {
    detail::check_targets(data.rows(), data.y, data.weights);
    detail::check_complete("SelectPercentile", data.x);
    const std::vector<Rows> classes =
        Kind == TaskKind::classification ? detail::rows_by_class(data) : std::vector<Rows>{};
    const double y_mean = detail::ColumnValues(Dataset{.x = data.y, .weights = data.weights}, 0).mean();
    Eigen::VectorXd explained = Eigen::VectorXd::Zero(data.x.cols());  // F rises with this share of the variance
    for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
      const detail::ColumnValues values(data, column);
      const double mean = values.mean();
      const auto deviation = [&](Eigen::Index row) {
        return detail::weight_of(data.weights, row) * (data.x(row, column) - mean);
      };
      if constexpr (Kind == TaskKind::classification) {
        for (const Rows& rows : classes) {
          double sum = 0;
          double weight = 0;
          for (const Eigen::Index row : rows) {
            sum += deviation(row);
            weight += detail::weight_of(data.weights, row);
          }
          if (weight > 0) explained[column] += sum * sum / weight;
        }
      } else {
        for (Eigen::Index row = 0; row < data.rows(); ++row)
          explained[column] += deviation(row) * (data.y[row] - y_mean);
        explained[column] *= explained[column];
      }
      const double variance = values.variance();
      explained[column] = variance > 0 && is_finite(variance) ? explained[column] / variance : -1;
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
