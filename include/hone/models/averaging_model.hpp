// The members common to fitted models that give a mean target or shares of the classes: forests, boosters, neighbours.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/estimator/blocks.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// What a model that ignores its columns is saved as.
struct ConstantOutputs {
  std::vector<double> classes;
  std::vector<double> means;
};

// `Derived::mean_outputs(x)` gives one column of mean targets for regression, or else each class's share of the votes.
template <class Derived, TaskKind Kind>
class AveragingModel {
 public:
  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    if constexpr (Kind == TaskKind::classification) {
      return likeliest_in_blocks(x, classes_, [&](const Eigen::MatrixXd& rows) { return means(rows); });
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

  Dataset layout{};  // the column names and category codes of the training data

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
