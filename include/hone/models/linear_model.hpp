// The fitted models of the linear estimators and of naive Bayes.
#pragma once

#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/blocks.hpp>
#include <hone/models/checks.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// What Ridge and ElasticNet fit.
struct LinearRegressionModel {
  Eigen::VectorXd coefficients{};
  double intercept = 0;
  bool converged = true;
  Dataset layout{};  // the column names and category codes of the training data

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const;
};

namespace detail {

Eigen::VectorXd weights_or_ones(const Eigen::VectorXd& weights, Eigen::Index rows);

// exp(s) / sum(exp(s)), for each row s.
Eigen::MatrixXd softmax(Eigen::MatrixXd scores);

// A fitted classifier. `Scores::logits(x)` gives the log probability of each class, up to a constant in each row.
template <class Scores>
class SoftmaxModel : public Scores {
 public:
  SoftmaxModel(Scores scores, std::vector<double> classes) : Scores(std::move(scores)), classes_(std::move(classes)) {}

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    return likeliest_in_blocks(x, classes_, [&](const Eigen::MatrixXd& rows) { return this->logits(rows); });
  }
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const { return softmax(this->logits(x)); }
  const std::vector<double>& classes() const { return classes_; }

  Dataset layout{};  // the column names and category codes of the training data

 private:
  std::vector<double> classes_;
};

// Logits that are linear in x.
struct LinearScores {
  Eigen::MatrixXd coefficients{};  // a column for each class
  Eigen::VectorXd intercepts{};
  bool converged = true;

  Eigen::MatrixXd logits(const Eigen::MatrixXd& x) const;
};

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/linear_model_impl.hpp>
#endif
