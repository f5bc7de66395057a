// The concepts of an estimator and of its fitted model, and `fit`, which accepts any estimator.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>

namespace hone {

enum class TaskKind { regression, classification };

template <class M>
concept FittedModel = requires(const M& model, const Eigen::MatrixXd& x) {
  { model.predict(x) } -> std::convertible_to<Eigen::VectorXd>;
};

// A column for each class seen in training, labels ascending.
template <class M>
concept GivesProbabilities = requires(const M& model, const Eigen::MatrixXd& x) {
  { model.probabilities(x) } -> std::convertible_to<Eigen::MatrixXd>;
};

// A column for each class, or with two classes a single column that rises with the higher label.
template <class M>
concept GivesDecisionValues = requires(const M& model, const Eigen::MatrixXd& x) {
  { model.decision_values(x) } -> std::convertible_to<Eigen::MatrixXd>;
};

namespace detail {

// The forms that `fit` may take. An estimator needs one of them, or that of SharesWork.
template <class E>
concept FitsMatrix = requires(const E& estimator, const Eigen::MatrixXd& x, const Eigen::VectorXd& y) {
  { estimator.fit(x, y) } -> FittedModel;
};

template <class E>
concept FitsWeights = requires(const E& estimator, const Eigen::MatrixXd& x, const Eigen::VectorXd& values) {
  { estimator.fit(x, values, values) } -> FittedModel;
};

// For estimators that need the kinds of the columns, or the groups. They must use the weights too.
template <class E>
concept FitsDataset = requires(const E& estimator, const Dataset& data) {
  { estimator.fit(data) } -> FittedModel;
};

}  // namespace detail

// For estimators that keep work from one candidate to the next.
template <class E>
concept SharesWork = requires(const E& estimator, const Dataset& data, SharedWork& shared) {
  { estimator.fit(data, shared) } -> FittedModel;
};

template <class E>
concept Estimator = detail::FitsMatrix<E> || detail::FitsWeights<E> || detail::FitsDataset<E> || SharesWork<E>;

// Declared by `static constexpr hone::TaskKind task = hone::TaskKind::classification;`.
template <class E>
concept Classifier = Estimator<E> && E::task == TaskKind::classification;

// An estimator or step that does arithmetic on its columns declares `static constexpr bool takes_categories = false;`.
template <class E>
concept TakesCategories = !requires { requires !E::takes_categories; };

// Leave-one-out predictions: for each row, that of a model fitted on all the other rows.
struct LeftOut {
  Eigen::VectorXd predicted{};
  Eigen::MatrixXd probabilities{};  // optional; a column for each class of the whole data set
};

// For estimators with a shortcut to those. If it throws, a model is fitted for each row after all.
template <class E>
concept LeavesOneOut = requires(const E& estimator, const Dataset& data, SharedWork& shared) {
  { estimator.leave_one_out(data, shared) } -> std::same_as<LeftOut>;
};

namespace detail {

// An estimator that is handed the whole Dataset declines with `static constexpr bool takes_weights = false;`.
template <class E>
concept TakesWeights = (FitsWeights<E> || FitsDataset<E> || SharesWork<E>) && !requires { requires !E::takes_weights; };

// The distinct labels for classification, and none for regression.
std::vector<double> classes_for(TaskKind task, const Eigen::VectorXd& y);

// Whether E has a `fit` that takes the right arguments, whatever it returns.
template <class E>
concept FitsToAnything =
    requires(E& estimator, const Dataset& data) { estimator.fit(data.x, data.y); } ||
    requires(E& estimator, const Dataset& data) { estimator.fit(data.x, data.y, data.weights); } ||
    requires(E& estimator, const Dataset& data) { estimator.fit(data); } ||
    requires(E& estimator, const Dataset& data, SharedWork& shared) { estimator.fit(data, shared); };

// Estimator<E>. If that is false, the first compile error says why.
template <class E>
constexpr bool explain_estimator() {
  static_assert(FitsToAnything<E>,
                "hone: an estimator needs `Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const`.");
  static_assert(!FitsToAnything<E> || FitsToAnything<const E>,
                "hone: the estimator's fit must be const. Return what it learns as a model, and store nothing.");
  static_assert(!FitsToAnything<const E> || Estimator<E>,
                "hone: what fit returns has no `Eigen::VectorXd predict(const Eigen::MatrixXd& x) const`.");
  return Estimator<E>;
}

// Refuses a column of more than two categories, on behalf of an `owner` that needs numbers.
void check_encoded(std::string_view owner, const Dataset& data);

// Refuses weights or categorical columns that no estimator of this type can use.
template <Estimator E>
void check_takes(const Dataset& data) {
  require(data.weights.size() == 0 || TakesWeights<E>,
          "the data has weights, but the estimator has no fit(x, y, weights) to use them");
  if constexpr (!TakesCategories<E>) check_encoded("the estimator", data);
}

// hone::fit without the copy of names and codes, which a model that stays within one data set, as in a fold, can spare.
template <Estimator E>
auto fit_without_layout(const E& estimator, const Dataset& data, SharedWork& shared) {
  check_takes<E>(data);
  if constexpr (SharesWork<E>) {
    return estimator.fit(data, shared);
  } else if constexpr (FitsDataset<E>) {
    return estimator.fit(data);
  } else if constexpr (FitsWeights<E>) {
    if (data.weights.size() > 0) return estimator.fit(data.x, data.y, data.weights);
    if constexpr (FitsMatrix<E>) {
      return estimator.fit(data.x, data.y);
    } else {
      return estimator.fit(data.x, data.y, Eigen::VectorXd::Ones(data.rows()).eval());
    }
  } else {
    return estimator.fit(data.x, data.y);
  }
}

}  // namespace detail

// Calls the most capable `fit` that the estimator has. A model with a `Dataset layout` is told the names and codes.
template <Estimator E>
auto fit(const E& estimator, const Dataset& data, SharedWork& shared) {
  if constexpr (detail::HasLayout<decltype(detail::fit_without_layout(estimator, data, shared))>) {
    auto model = detail::fit_without_layout(estimator, data, shared);
    model.layout = detail::layout_of(data);
    return model;
  } else {
    return detail::fit_without_layout(estimator, data, shared);
  }
}

template <Estimator E>
auto fit(const E& estimator, const Dataset& data) {
  SharedWork unshared;
  return hone::fit(estimator, data, unshared);
}

template <Estimator E>
using ModelOf = decltype(hone::fit(std::declval<const E&>(), std::declval<const Dataset&>()));

// Called with the number of rounds done, from 1, and the model so far. True ends the fit.
template <class Model>
using AfterRound = std::function<bool(std::int64_t, const Model&)>;

// For estimators that learn round by round, and can be watched and stopped.
template <class E>
concept FitsInRounds = Estimator<E> && requires(const E& estimator, const Dataset& data, SharedWork& shared,
                                                const AfterRound<ModelOf<E>>& after_round) {
  { estimator.fit(data, shared, after_round) } -> std::same_as<ModelOf<E>>;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/estimator/estimator_impl.hpp>
#endif
