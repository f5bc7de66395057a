// The operations of an estimator type and of its model, on untyped pointers, so that validation needs no templates.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// A fitted model. Only the ModelType of its own type can use it.
using ModelHandle = std::shared_ptr<const void>;

// An output that the model does not give is null.
struct ModelType {
  Eigen::VectorXd (*predict)(const void* model, const Eigen::MatrixXd& x) = nullptr;
  Eigen::MatrixXd (*probabilities)(const void* model, const Eigen::MatrixXd& x) = nullptr;
  Eigen::MatrixXd (*decision_values)(const void* model, const Eigen::MatrixXd& x) = nullptr;

  template <FittedModel Model>
  static ModelType of() {
    ModelType type;
    type.predict = [](const void* model, const Eigen::MatrixXd& x) -> Eigen::VectorXd {
      return static_cast<const Model*>(model)->predict(x);
    };
    if constexpr (GivesProbabilities<Model>) {
      type.probabilities = [](const void* model, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return static_cast<const Model*>(model)->probabilities(x);
      };
    }
    if constexpr (GivesDecisionValues<Model>) {
      type.decision_values = [](const void* model, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return static_cast<const Model*>(model)->decision_values(x);
      };
    }
    return type;
  }
};

// AfterRound, without the model's type.
using WatchRound = std::function<bool(std::int64_t round, const void* model)>;

// An operation that the estimator does not have is null.
struct EstimatorType {
  bool is_classifier = false;
  ModelType model{};
  void (*check_data)(const Dataset&) = nullptr;  // throws if no settings could fit it
  ModelHandle (*fit)(const void* estimator, const Dataset&, SharedWork&) = nullptr;
  ModelHandle (*fit_in_rounds)(const void* estimator, const Dataset&, SharedWork&, const WatchRound&) = nullptr;
  LeftOut (*leave_one_out)(const void* estimator, const Dataset&, SharedWork&) = nullptr;

  template <Estimator E>
  static EstimatorType of() {
    using Model = ModelOf<E>;
    EstimatorType type{Classifier<E>, ModelType::of<Model>(), check_takes<E>};
    type.fit = [](const void* estimator, const Dataset& train, SharedWork& shared) {
      return ModelHandle(new Model(fit_without_layout(*static_cast<const E*>(estimator), train, shared)));
    };
    if constexpr (FitsInRounds<E>) {
      type.fit_in_rounds = [](const void* estimator, const Dataset& train, SharedWork& shared,
                              const WatchRound& watch) {
        const AfterRound<Model> after_round = [&](std::int64_t round, const Model& so_far) {
          return watch(round, &so_far);
        };
        return ModelHandle(new Model(static_cast<const E*>(estimator)->fit(train, shared, after_round)));
      };
    }
    if constexpr (LeavesOneOut<E>) {
      type.leave_one_out = [](const void* estimator, const Dataset& data, SharedWork& shared) {
        return static_cast<const E*>(estimator)->leave_one_out(data, shared);
      };
    }
    return type;
  }
};

}  // namespace hone::detail
