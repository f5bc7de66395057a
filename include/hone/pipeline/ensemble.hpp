// Estimators made of others: a weighted mean of several, and one that is fitted on fewer rows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/partition.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

// The weighted mean of models' predictions, or of their probabilities.
class EnsembleModel {
 public:
  struct Member {
    double weight;
    AnyModel model;
  };

  // `classes` is empty for regression.
  EnsembleModel(std::vector<Member> members, std::vector<double> classes)
      : members_(std::move(members)), classes_(std::move(classes)) {}

  template <class = OnUse>
  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    if (classes_.empty()) return mean_outputs(x);
    return detail::likeliest_classes(mean_outputs(x), classes_);
  }

  template <class = OnUse>
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const {
    detail::require(!classes_.empty(), "a model for regression gives no probabilities");
    return mean_outputs(x);
  }

  const std::vector<double>& classes() const { return classes_; }
  const std::vector<Member>& members() const { return members_; }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  template <class = OnUse>
  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const {
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(x.rows(), std::max<Eigen::Index>(1, std::ssize(classes_)));
    double total = 0;
    for (const auto& [weight, model] : members_) {
      sums += weight * model.outputs(x, classes_);
      total += weight;
    }
    return sums / total;
  }

  std::vector<Member> members_;
  std::vector<double> classes_;
};

struct EnsembleMember {
  double weight;
  AnyEstimator estimator;

  template <class = OnUse>
  CppText cpp() const {
    return detail::cpp_braces("\n      ", {cpp_of(weight), estimator.cpp()});
  }
};

template <TaskKind Kind>
struct Ensemble {
  static constexpr TaskKind task = Kind;
  using Model = EnsembleModel;

  std::vector<EnsembleMember> members{};

  Model fit(const Dataset& data, SharedWork& shared) const {
    detail::require(!members.empty(), "Ensemble: there are no members");
    std::vector<Model::Member> fitted;
    for (const auto& [weight, estimator] : members) {
      detail::check_setting(weight > 0, "Ensemble: a weight", weight, "above 0");
      fitted.push_back({weight, estimator.fit(data, shared)});
    }
    return {std::move(fitted), detail::classes_for(Kind, data.y)};
  }

  CppText cpp() const {
    return cpp_struct(fmt::format("hone::Ensemble<{}>", detail::task_cpp<Kind>), {{"members", members}});
  }
};

// Caruana's greedy selection with replacement, for the squared error. `overlaps(i, j)` is the inner product of two
// candidates' errors. `affordable(picks, candidate)` may rule out a new member. Gives how often each was picked, at
// the round with the least error.
template <class Affordable>
std::vector<int> select_ensemble(const Eigen::MatrixXd& overlaps, int rounds, const Affordable& affordable) {
  std::vector<int> picks(detail::to_size(overlaps.rows()));
  std::vector<int> best_picks = picks;
  Eigen::VectorXd with_picked = Eigen::VectorXd::Zero(overlaps.rows());
  double among_picked = 0;
  double least = huge;
  for (int round = 1; round <= rounds; ++round) {
    Eigen::Index next = -1;
    double lowest = huge;
    for (Eigen::Index i = 0; i < overlaps.rows(); ++i) {
      const double sum = among_picked + 2 * with_picked[i] + overlaps(i, i);
      if (sum < lowest && (picks[detail::to_size(i)] > 0 || affordable(picks, detail::to_size(i)))) {
        lowest = sum;
        next = i;
      }
    }
    if (next < 0) break;
    ++picks[detail::to_size(next)];
    among_picked = lowest;
    with_picked += overlaps.col(next);
    if (const double error = lowest / detail::square(round); error < least * (1 - 1e-9)) {
      least = error;
      best_picks = picks;
    }
  }
  return best_picks;
}

// Fits on a random sample of about `rows` rows. For classification, every class keeps one at least.
template <TaskKind Kind>
struct Subsampled {
  static constexpr TaskKind task = Kind;

  AnyEstimator estimator;
  Eigen::Index rows = 10'000;
  std::uint64_t seed = 0;

  AnyModel fit(const Dataset& data) const {
    detail::check_setting(rows >= 1, "Subsampled: rows", detail::to_double(rows), "at least 1");
    if (rows >= data.rows()) return hone::fit(estimator, data);
    Rng rng(seed);
    Rows sample;
    for (Rows& stratum : detail::strata_of(data, Kind == TaskKind::classification)) {
      rng.shuffle(stratum);
      const Eigen::Index share = std::max<Eigen::Index>(1, std::ssize(stratum) * rows / data.rows());
      sample.insert(sample.end(), stratum.begin(), stratum.begin() + share);
    }
    std::sort(sample.begin(), sample.end());
    return hone::fit(estimator, data.subset(sample));
  }

  CppText cpp() const {
    return cpp_struct(fmt::format("hone::Subsampled<{}>", detail::task_cpp<Kind>),
                      {{"estimator", estimator}, {"rows", rows}, {"seed", seed}});
  }
};

}  // namespace hone
