#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>

namespace hone::detail {

// The face of a model whose `mean_outputs(x)` averages targets, or the votes for each class.
template <class Derived, TaskKind Kind>
class AveragingModel {
 public:
  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    if constexpr (Kind == TaskKind::classification) {
      return likeliest_classes(means(x), classes_);
    } else {
      return means(x);
    }
  }

  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const
    requires(Kind == TaskKind::classification)
  {
    return means(x);
  }

  const std::vector<double>& classes() const
    requires(Kind == TaskKind::classification)
  {
    return classes_;
  }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  friend Derived;

  explicit AveragingModel(std::vector<double> classes) : classes_(std::move(classes)) {}

  Eigen::MatrixXd means(const Eigen::MatrixXd& x) const { return static_cast<const Derived&>(*this).mean_outputs(x); }

  Eigen::MatrixXd zero_outputs(Eigen::Index rows) const {
    return zeros(rows, std::max<Eigen::Index>(1, std::ssize(classes_)));
  }

  std::vector<double> classes_;  // empty for regression
};

}  // namespace hone::detail
