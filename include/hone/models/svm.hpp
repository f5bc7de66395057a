// Support vector regression and classification, with scikit-learn's parameters and defaults.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/models/svm_settings.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

namespace detail {

class SvmMachines;

// What the models of Svr and Svc have in common. Copies share their support vectors, which never change.
class SvmModel {
 public:
  explicit SvmModel(std::shared_ptr<const SvmMachines> machines) : machines_(std::move(machines)) {}

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const;

  // The training rows that are support vectors, ascending.
  const Rows& support() const;

  // False if the solver stopped at max_iterations, short of the tolerance.
  bool converged() const;

  const SvmMachines& machines() const { return *machines_; }

  Dataset layout{};  // the column names and category codes of the training data

 protected:
  std::shared_ptr<const SvmMachines> machines_;
};

}  // namespace detail

class SvrModel : public detail::SvmModel {
 public:
  using SvmModel::SvmModel;
};

class SvcModel : public detail::SvmModel {
 public:
  using SvmModel::SvmModel;

  // For two classes, one column that is positive for the higher label. For more, each class's votes, with ties
  // broken by its margins, as in scikit-learn.
  Eigen::MatrixXd decision_values(const Eigen::MatrixXd& x) const;

  // The likeliest class can differ from `predict`, which counts votes.
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const;

  const std::vector<double>& classes() const;
};

// Epsilon-insensitive support vector regression.
struct Svr {
  static constexpr TaskKind task = TaskKind::regression;
  static constexpr bool takes_categories = false;
  static constexpr bool reads_grid = true;
  using Model = SvrModel;

  double c = 1;
  double epsilon = 0.1;
  std::optional<double> gamma{};  // if empty, 1 / (columns * variance of x): scikit-learn's "scale"
  SvmKernel kernel = SvmKernel::rbf;
  int degree = 3;
  double coef0 = 0;
  double tolerance = 1e-3;
  std::int64_t max_iterations = detail::default_svm_iterations;
  std::size_t cache_bytes = detail::default_svm_cache;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;

  Model fit(const Dataset& data, SharedWork& shared) const;

  bool operator==(const Svr&) const = default;
};

// Soft-margin support vector classification, one class against one.
struct Svc {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  static constexpr bool reads_grid = true;
  using Model = SvcModel;

  double c = 1;
  std::optional<double> gamma{};  // as in Svr
  SvmKernel kernel = SvmKernel::rbf;
  int degree = 3;
  double coef0 = 0;
  double tolerance = 1e-3;
  std::int64_t max_iterations = detail::default_svm_iterations;
  std::size_t cache_bytes = detail::default_svm_cache;
  bool probability = false;  // calibrates `probabilities`, which takes five more fits

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;

  Model fit(const Dataset& data, SharedWork& shared) const;

  bool operator==(const Svc&) const = default;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/svm_impl.hpp>
#endif
