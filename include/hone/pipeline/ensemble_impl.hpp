#pragma once

#include <algorithm>
#include <iterator>
#include <utility>

#include <hone/data/partition.hpp>
#include <hone/estimator/blocks.hpp>
#include <hone/pipeline/ensemble.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

HONE_INLINE EnsembleModel::EnsembleModel(std::vector<Member> members, std::vector<double> classes)
    : members_(std::move(members)), classes_(std::move(classes)) {}

HONE_INLINE Eigen::VectorXd EnsembleModel::predict(const Eigen::MatrixXd& x) const {
  return detail::in_blocks(x, x.cols() + std::ssize(classes_), [&](const Eigen::MatrixXd& rows) -> Eigen::VectorXd {
    if (classes_.empty()) return mean_outputs(rows);
    return detail::likeliest_classes(mean_outputs(rows), classes_);
  });
}

HONE_INLINE Eigen::MatrixXd EnsembleModel::probabilities(const Eigen::MatrixXd& x) const {
  detail::require(!classes_.empty(), "a model for regression gives no probabilities");
  return detail::in_blocks(x, x.cols() + std::ssize(classes_),
                           [&](const Eigen::MatrixXd& rows) { return mean_outputs(rows); });
}

HONE_INLINE Eigen::MatrixXd EnsembleModel::mean_outputs(const Eigen::MatrixXd& x) const {
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(x.rows(), std::max<Eigen::Index>(1, std::ssize(classes_)));
  double total = 0;
  for (const auto& [weight, model] : members_) {
    sums += weight * model.outputs(x, classes_);
    total += weight;
  }
  return sums / total;
}

HONE_INLINE CppText EnsembleMember::cpp() const {
  return detail::cpp_aggregate("\n      ", *this, detail::Initialiser::positional);
}

namespace detail {

HONE_INLINE EnsembleModel fit_ensemble(const std::vector<EnsembleMember>& members, TaskKind task, const Dataset& data,
                                       SharedWork& shared) {
  require(!members.empty(), "Ensemble: there are no members");
  std::vector<EnsembleModel::Member> fitted;
  for (const auto& [weight, estimator] : members) {
    check_setting(weight > 0, "Ensemble: a weight", weight, "above 0");
    fitted.push_back({weight, estimator.fit(data, shared)});
  }
  return {std::move(fitted), classes_for(task, data.y)};
}

HONE_INLINE AnyModel fit_on_sample(const AnyEstimator& estimator, Eigen::Index rows, std::uint64_t seed, TaskKind task,
                                   const Dataset& data) {
  check_setting(rows >= 1, "Subsampled: rows", to_double(rows), "at least 1");
  if (rows >= data.rows()) return hone::fit(estimator, data);
  Rng rng(seed);
  Rows sample;
  for (Rows& stratum : strata_of(data, task == TaskKind::classification)) {
    rng.shuffle(stratum);
    const Eigen::Index share = std::max<Eigen::Index>(1, std::ssize(stratum) * rows / data.rows());
    sample.insert(sample.end(), stratum.begin(), stratum.begin() + share);
  }
  std::sort(sample.begin(), sample.end());
  return hone::fit(estimator, data.subset(sample));
}

HONE_INLINE std::vector<int> select_ensemble(const Eigen::MatrixXd& overlaps, int rounds, const MayJoin& may_join) {
  constexpr double least_gain = 1e-9;  // relative; less may be rounding
  std::vector<int> picks(to_size(overlaps.rows()));
  std::vector<int> best_picks = picks;
  // For s, the sum of the picked errors, and a candidate's errors e: |s + e|² = |s|² + 2 s·e + |e|².
  Eigen::VectorXd with_picked = Eigen::VectorXd::Zero(overlaps.rows());  // s·e
  double among_picked = 0;                                               // |s|²
  double least = huge;
  for (int round = 1; round <= rounds; ++round) {
    Eigen::Index next = -1;
    double lowest = huge;
    for (Eigen::Index i = 0; i < overlaps.rows(); ++i) {
      const double sum = among_picked + 2 * with_picked[i] + overlaps(i, i);
      if (sum < lowest && (picks[to_size(i)] > 0 || may_join(picks, to_size(i)))) {
        lowest = sum;
        next = i;
      }
    }
    if (next < 0) break;
    ++picks[to_size(next)];
    among_picked = lowest;
    with_picked += overlaps.col(next);
    if (const double error = lowest / square(round); error < least * (1 - least_gain)) {
      least = error;
      best_picks = picks;
    }
  }
  return best_picks;
}

}  // namespace detail
}  // namespace hone
