#pragma once

#include <iterator>

#include <hone/data/classes.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE Eigen::VectorXd AnyModel::predict(const Eigen::MatrixXd& x) const { return predict_(self_, x); }

HONE_INLINE Eigen::MatrixXd AnyModel::probabilities(const Eigen::MatrixXd& x) const {
  detail::require(probabilities_ != nullptr, "the model gives no probabilities");
  return probabilities_(self_, x);
}

HONE_INLINE Eigen::MatrixXd AnyModel::outputs(const Eigen::MatrixXd& x, std::span<const double> all_classes) const {
  if (all_classes.empty()) return predict_(self_, x);
  const auto column_of = [&](double label) { return detail::to_index(detail::class_index(all_classes, label)); };
  Eigen::MatrixXd shares = Eigen::MatrixXd::Zero(x.rows(), std::ssize(all_classes));
  if (probabilities_ == nullptr) {
    for (Eigen::Index row = 0; const double label : predict(x)) shares(row++, column_of(label)) = 1;
    return shares;
  }
  const Eigen::MatrixXd given = probabilities(x);
  detail::check_width("the model's probabilities", given, std::ssize(classes_));
  for (Eigen::Index k = 0; const double label : classes_) shares.col(column_of(label)) = given.col(k++);
  return shares;
}

HONE_INLINE AnyModel AnyEstimator::fit(const Dataset& data, SharedWork& shared) const {
  return fit_(self_, data, shared);
}

HONE_INLINE CppText AnyEstimator::cpp() const { return cpp_(self_); }

HONE_INLINE Description AnyEstimator::describe() const { return describe_(self_); }

}  // namespace hone
