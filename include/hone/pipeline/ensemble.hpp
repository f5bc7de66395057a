// Estimators made of others: a weighted mean of several, and one that is fitted on fewer rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The weighted mean of models' predictions, or of their probabilities.
class EnsembleModel {
 public:
  struct Member {
    double weight;
    AnyModel model;
  };

  // `classes` is empty for regression.
  EnsembleModel(std::vector<Member> members, std::vector<double> classes);

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const;
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const;

  const std::vector<double>& classes() const { return classes_; }
  const std::vector<Member>& members() const { return members_; }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const;

  std::vector<Member> members_;
  std::vector<double> classes_;
};

struct EnsembleMember {
  double weight;
  AnyEstimator estimator;

  // Each member begins a line of the source.
  CppText cpp() const;
};

namespace detail {

EnsembleModel fit_ensemble(const std::vector<EnsembleMember>& members, TaskKind task, const Dataset& data,
                           SharedWork& shared);

AnyModel fit_on_sample(const AnyEstimator& estimator, Eigen::Index rows, std::uint64_t seed, TaskKind task,
                       const Dataset& data);

// Whether a candidate may join an ensemble whose members were picked so many times each.
using MayJoin = std::function<bool(const std::vector<int>& picks, std::size_t candidate)>;

// Greedy ensemble selection with replacement (Caruana et al., 2004), for the squared error. `overlaps(i, j)` is the
// inner product of the errors of candidates i and j. Returns how often each was picked, up to the best round.
std::vector<int> select_ensemble(const Eigen::MatrixXd& overlaps, int rounds, const MayJoin& may_join);

}  // namespace detail

// Fits every member on the same data. The weights need not sum to 1.
template <TaskKind Kind>
struct Ensemble {
  static constexpr TaskKind task = Kind;
  using Model = EnsembleModel;

  std::vector<EnsembleMember> members{};

  Model fit(const Dataset& data, SharedWork& shared) const { return detail::fit_ensemble(members, Kind, data, shared); }
  CppText cpp() const { return cpp_struct(fmt::format("hone::Ensemble<{}>", detail::task_cpp<Kind>), *this); }
};

// Fits on a random sample of about `rows` rows. For classification it is stratified, with every class in it.
template <TaskKind Kind>
struct Subsampled {
  static constexpr TaskKind task = Kind;

  AnyEstimator estimator;
  Eigen::Index rows = 10'000;
  std::uint64_t seed = 0;

  AnyModel fit(const Dataset& data) const { return detail::fit_on_sample(estimator, rows, seed, Kind, data); }
  CppText cpp() const { return cpp_struct(fmt::format("hone::Subsampled<{}>", detail::task_cpp<Kind>), *this); }
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/ensemble_impl.hpp>
#endif
