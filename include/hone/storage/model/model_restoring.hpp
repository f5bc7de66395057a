// For each kind of plain model from a file: checks that it is safe to run, and makes a fitted model of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/partition.hpp>
#include <hone/models/svm.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/storage/model/forms.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// How a model's predictions relate to its probabilities.
enum class Probabilities {
  none,
  decide,  // it predicts the likeliest class
  apart    // it may predict another, as an SVM does by its votes
};

struct RestoredModel {
  AnyModel model;
  Eigen::Index inputs;  // 0 if it takes any number
  Rows used;            // the columns that can change its outputs
  Probabilities probabilities = Probabilities::none;
};

inline void check_classes(const std::vector<double>& classes) {
  require(classes == classes_of(classes), "its classes are not distinct and ascending");
}

// For a model that uses every column.
template <class M>
RestoredModel restored(M model, const std::vector<double>& classes, Eigen::Index inputs) {
  check_classes(classes);
  require(inputs > 0, "a model has no columns");
  return {AnyModel(std::move(model), classes), inputs, row_range(0, inputs),
          classes.empty() ? Probabilities::none : Probabilities::decide};
}

inline Rows nonzero_rows(const Eigen::MatrixXd& coefficients) {
  return split_where(coefficients.rows(), [&](Eigen::Index row) { return !coefficients.row(row).isZero(0); }).test;
}

inline RestoredModel restore(TreeSum sum) {
  constexpr Eigen::Index most_inputs = 1 << 24;
  const std::size_t outputs = sum.base.size();
  check_classes(sum.classes);
  require(outputs == std::max<std::size_t>(1, sum.classes.size()) || (outputs == 1 && sum.classes.size() == 2),
          "a sum of trees has {} outputs for {} classes", outputs, sum.classes.size());
  require(sum.inputs >= 0 && sum.inputs <= most_inputs &&
              (sum.slopes.rows() == 0 || (sum.slopes.rows() == sum.inputs && to_size(sum.slopes.cols()) == outputs)),
          "a sum of trees has the wrong shape");
  std::vector<bool> used = sum.trees.checked_columns(to_size(sum.inputs), outputs);
  for (const Eigen::Index column : nonzero_rows(sum.slopes)) used[to_size(column)] = true;
  const std::vector<double> classes = sum.classes;
  const Eigen::Index inputs = sum.inputs;
  return {AnyModel(std::move(sum), classes), inputs,
          split_where(inputs, [&](Eigen::Index column) -> bool { return used[to_size(column)]; }).test,
          classes.empty() ? Probabilities::none : Probabilities::decide};
}

inline RestoredModel restore(const LinearForm& form) {
  RestoredModel made = restored(LinearRegressionModel{form.coefficients, form.intercept}, {}, form.coefficients.size());
  made.used = nonzero_rows(form.coefficients);
  return made;
}

// These three check that there is a score for each class, and give the number of columns.

inline Eigen::Index checked_inputs(const LinearScores& scores, Eigen::Index classes) {
  require(scores.coefficients.cols() == classes && scores.intercepts.size() == classes, "a linear model is incomplete");
  return scores.coefficients.rows();
}

inline Eigen::Index checked_inputs(const BernoulliScores& scores, Eigen::Index classes) {
  return checked_inputs(scores.linear, classes);
}

inline Eigen::Index checked_inputs(const GaussianScores& scores, Eigen::Index classes) {
  require(scores.means.cols() == classes && scores.variances.cols() == classes && scores.log_priors.size() == classes &&
              scores.variances.rows() == scores.means.rows(),
          "a naive Bayes model is incomplete");
  return scores.means.rows();
}

template <class Scores>
RestoredModel restore(SoftmaxForm<Scores> form) {
  require(!form.classes.empty(), "a classifier has no classes");
  const Eigen::Index inputs = checked_inputs(form.scores, std::ssize(form.classes));
  return restored(SoftmaxModel<Scores>(std::move(form.scores), form.classes), form.classes, inputs);
}

inline RestoredModel restore(SvmForm form) {
  constexpr int highest_degree = 1000;
  const std::vector<double> classes = form.classes;
  const Eigen::Index inputs = form.centre.size();
  const Eigen::Index count = std::max<Eigen::Index>(1, std::ssize(classes));
  const auto is_below = [](Eigen::Index index, Eigen::Index end) { return index >= 0 && index < end; };
  bool whole = form.support.rows() == inputs &&
               std::ssize(form.machines) == (classes.empty() ? 1 : count * (count - 1) / 2) &&
               (form.formula.kind != SvmKernel::polynomial || form.formula.degree <= highest_degree);
  for (const SvmMachine& machine : form.machines) {
    whole = whole && machine.points.size() == machine.coefficients.size() &&
            (classes.empty() || (is_below(machine.positive_class, count) && is_below(machine.negative_class, count))) &&
            std::ranges::all_of(machine.points, [&](Eigen::Index i) { return is_below(i, form.support.cols()); });
  }
  require(whole, "an SVM is incomplete");
  const bool calibrated = form.calibrated;
  const auto machines = std::make_shared<const SvmMachines>(std::move(form));
  if (classes.empty()) return restored(SvrModel(machines), classes, inputs);
  RestoredModel made = restored(SvcModel(machines), classes, inputs);
  made.probabilities = calibrated ? Probabilities::apart : Probabilities::none;
  return made;
}

// These two are fitted again, which checks their data.

inline RestoredModel restore(const KnnForm& form) {
  if (form.task == TaskKind::regression)
    return restored(KnnRegressor{form.neighbors, form.weighting}.fit(form.x, form.y), {}, form.x.cols());
  const auto model = KnnClassifier{form.neighbors, form.weighting}.fit(form.x, form.y);
  return restored(model, model.classes(), form.x.cols());
}

inline RestoredModel restore(const GpForm& form) {
  const auto with = [&](auto kernel) {
    return restored(GpRegressor<decltype(kernel)>{kernel, form.parameters}.fit(form.x, form.y), {}, form.x.cols());
  };
  if (form.kernel == KernelKind::matern52) return with(Matern52{});
  if (form.kernel == KernelKind::matern32) return with(Matern32{});
  require(form.kernel == KernelKind::rbf, "a GpRegressor has a kernel that is not hone's, so no program could load it");
  return with(Rbf{});
}

}  // namespace hone::detail
