// Estimators and fitted models whose types are only known at run time.
#pragma once

#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/pipeline/transformer.hpp>

namespace hone {

// Any fitted model. Copies share it.
class AnyModel {
 public:
  // `classes` are those that it was fitted on: none, for regression.
  template <FittedModel M>
  AnyModel(M model, std::vector<double> classes) : self_(std::move(model)), classes_(std::move(classes)) {
    predict_ = [](const detail::Held& self, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
      return self.as<M>().predict(x);
    };
    if constexpr (GivesProbabilities<M>) {
      probabilities_ = [](const detail::Held& self, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return self.as<M>().probabilities(x);
      };
    }
  }

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return predict_(self_, x); }

  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const {
    detail::require(probabilities_ != nullptr, "the model gives no probabilities");
    return probabilities_(self_, x);
  }

  const std::vector<double>& classes() const { return classes_; }

  // What can be averaged: a column of predictions if `all_classes` is empty, and otherwise one for each of them, with
  // its probability. A model without probabilities is sure of its prediction.
  template <class = OnUse>
  Eigen::MatrixXd outputs(const Eigen::MatrixXd& x, std::span<const double> all_classes) const {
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

  // Null if it holds another type.
  template <class M>
  const M* get() const {
    return self_.get<M>();
  }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  detail::Held self_;
  std::vector<double> classes_;
  detail::HeldMap predict_ = nullptr;
  detail::HeldMap probabilities_ = nullptr;
};

namespace detail {

template <class E>
inline constexpr TaskKind task_of = Classifier<E> ? TaskKind::classification : TaskKind::regression;

template <TaskKind Kind>
inline constexpr const char* task_cpp =
    Kind == TaskKind::classification ? "hone::TaskKind::classification" : "hone::TaskKind::regression";

template <class E, class M>
std::vector<double> classes_known_to([[maybe_unused]] const M& model, [[maybe_unused]] const Dataset& data) {
  if constexpr (requires { model.classes(); }) {
    return model.classes();
  } else {
    return classes_for(GivesProbabilities<M> ? TaskKind::classification : task_of<E>, data.y);
  }
}

}  // namespace detail

// Any estimator. Its task is not part of its type, so name a splitter and a metric to validate one.
class AnyEstimator {
 public:
  template <class E>
    requires(!std::same_as<E, AnyEstimator> && Estimator<E>)
  AnyEstimator(E estimator)
      : self_(std::move(estimator)), spell_(detail::spell_held<E>), describe_(detail::describe_held<E>) {
    fit_ = [](const detail::Held& self, const Dataset& data, SharedWork& shared) -> AnyModel {
      if constexpr (std::same_as<ModelOf<E>, AnyModel>) {
        return detail::fit_without_layout(self.as<E>(), data, shared);
      } else {
        auto model = detail::fit_without_layout(self.as<E>(), data, shared);
        std::vector<double> classes = detail::classes_known_to<E>(model, data);
        return {std::move(model), std::move(classes)};
      }
    };
  }

  AnyModel fit(const Dataset& data, SharedWork& shared) const { return fit_(self_, data, shared); }
  CppText cpp() const { return spell_(self_); }
  Description describe() const { return describe_(self_); }

  // Null if it holds another type.
  template <class E>
  const E* get() const {
    return self_.get<E>();
  }

 private:
  detail::Held self_;
  CppText (*spell_)(const detail::Held&);
  Description (*describe_)(const detail::Held&);
  AnyModel (*fit_)(const detail::Held&, const Dataset&, SharedWork&) = nullptr;
};

}  // namespace hone
