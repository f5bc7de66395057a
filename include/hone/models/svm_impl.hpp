#pragma once

#include <hone/models/svm.hpp>
#include <hone/models/svm_machines.hpp>
#include <hone/models/svm_training.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

HONE_INLINE Eigen::VectorXd SvmModel::predict(const Eigen::MatrixXd& x) const { return machines_->predict(x); }

HONE_INLINE const Rows& SvmModel::support() const { return machines_->support(); }

HONE_INLINE bool SvmModel::converged() const { return machines_->converged(); }

template <class Svm>
std::shared_ptr<const SvmMachines> train_svm(const Svm& svm, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                             const Eigen::VectorXd& weights, SharedWork& shared) {
  SvmSettings settings{Svm::task, svm.c,         svm.gamma,          svm.kernel,     svm.degree,
                       svm.coef0, svm.tolerance, svm.max_iterations, svm.cache_bytes};
  if constexpr (Svm::task == TaskKind::regression) {
    settings.epsilon = svm.epsilon;
  } else {
    settings.probability = svm.probability;
  }
  const SvmTraining training(settings, shared.line_through(svm, &Svm::c), shared.grid<Svm>().size(), x, y, weights,
                             shared);
  return std::make_shared<const SvmMachines>(training);
}

}  // namespace detail

HONE_INLINE Eigen::MatrixXd SvcModel::decision_values(const Eigen::MatrixXd& x) const {
  return machines_->decision_values(x);
}

HONE_INLINE Eigen::MatrixXd SvcModel::probabilities(const Eigen::MatrixXd& x) const {
  return machines_->probabilities(x);
}

HONE_INLINE const std::vector<double>& SvcModel::classes() const { return machines_->classes(); }

HONE_INLINE Svr::Model Svr::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                const Eigen::VectorXd& weights) const {
  SharedWork unshared;
  return Model(detail::train_svm(*this, x, y, weights, unshared));
}

HONE_INLINE Svr::Model Svr::fit(const Dataset& data, SharedWork& shared) const {
  detail::check_encoded(detail::svm_name(task), data);
  return Model(detail::train_svm(*this, data.x, data.y, data.weights, shared));
}

HONE_INLINE Svc::Model Svc::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                const Eigen::VectorXd& weights) const {
  SharedWork unshared;
  return Model(detail::train_svm(*this, x, y, weights, unshared));
}

HONE_INLINE Svc::Model Svc::fit(const Dataset& data, SharedWork& shared) const {
  detail::check_encoded(detail::svm_name(task), data);
  return Model(detail::train_svm(*this, data.x, data.y, data.weights, shared));
}

}  // namespace hone
