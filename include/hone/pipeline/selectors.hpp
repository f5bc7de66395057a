// Steps that keep some of the columns.
#pragma once

#include <hone/data/partition.hpp>
#include <hone/estimator/cpp_text.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// What every selector is once fitted.
struct Selection {
  Rows kept{};              // column numbers, ascending
  Eigen::Index inputs = 0;  // the number of columns that it was fitted on

  template <class Predicate>
  static Selection where(Eigen::Index inputs, Predicate keeps) {
    return {detail::split_where(inputs, keeps).test, inputs};
  }

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;

  // The columns that were left out are 0.
  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& chosen) const;

  Columns columns(const Columns& input) const;
};

namespace detail {

// The columns with the highest scores, and at least one. A tie goes to the earlier column.
Selection best_percent(const Eigen::VectorXd& scores, double percent);

// A score for each column that rises with its F statistic, and so ranks the columns as that does.
Eigen::VectorXd f_scores(TaskKind task, const Dataset& data);

}  // namespace detail

// Keeps all columns but those at the given positions.
struct DropColumns {
  using Model = Selection;

  Rows positions{};  // counted from 0

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

// Keeps the columns whose variance is above the threshold.
struct VarianceThreshold {
  using Model = Selection;

  double threshold = 0;

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

// Keeps the columns with the highest F-scores: from one-way ANOVA, or from a univariate linear regression.
// A column of more than two categories is scored by how much the target differs between them.
template <TaskKind Kind>
struct SelectPercentile {
  using Model = Selection;

  double percent = 10;

  Model fit(const Dataset& data) const { return detail::best_percent(detail::f_scores(Kind, data), percent); }

  CppText cpp() const {
    return cpp_struct(Kind == TaskKind::classification ? "hone::SelectByClassF" : "hone::SelectByRegressionF", *this);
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

  CppText cpp() const {
    return detail::cpp_aggregate("hone::SelectByImportance", *this, detail::Initialiser::positional);
  }
};

template <class E>
SelectByImportance(E, double = 0) -> SelectByImportance<E>;

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/selectors_impl.hpp>
#endif
