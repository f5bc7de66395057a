// Estimators and fitted models whose types are only known at run time.
#pragma once

#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/pipeline/held.hpp>
#include <hone/support/config.hpp>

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
    if constexpr (detail::HasSavedForm<M>)
      saved_form_ = [](const detail::Held& self) { return detail::saved_form_of(self.as<M>()); };
  }

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const;
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const;

  const std::vector<double>& classes() const { return classes_; }

  // What an ensemble averages: the predictions if `all_classes` is empty, and otherwise a column of probabilities for
  // each of those classes. A model without probabilities gives 1 to the class that it predicts.
  Eigen::MatrixXd outputs(const Eigen::MatrixXd& x, std::span<const double> all_classes) const;

  // Null if it holds another type.
  template <class M>
  const M* get() const {
    return self_.get<M>();
  }

  detail::Held saved_form() const { return saved_form_ != nullptr ? saved_form_(self_) : self_; }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  detail::Held self_;
  std::vector<double> classes_;
  detail::HeldMap predict_ = nullptr;
  detail::HeldMap probabilities_ = nullptr;
  detail::Held (*saved_form_)(const detail::Held&) = nullptr;
};

namespace detail {

template <class E>
inline constexpr TaskKind task_of = Classifier<E> ? TaskKind::classification : TaskKind::regression;

template <TaskKind Kind>
inline constexpr const char* task_cpp =
    Kind == TaskKind::classification ? "hone::TaskKind::classification" : "hone::TaskKind::regression";

// The model's own list of classes if it has one, and otherwise those of its training data.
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
      : self_(std::move(estimator)), cpp_(detail::cpp_of_held<E>), describe_(detail::describe_held<E>) {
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

  AnyModel fit(const Dataset& data, SharedWork& shared) const;
  CppText cpp() const;
  Description describe() const;

  // Null if it holds another type.
  template <class E>
  const E* get() const {
    return self_.get<E>();
  }

 private:
  detail::Held self_;
  CppText (*cpp_)(const detail::Held&);
  Description (*describe_)(const detail::Held&);
  AnyModel (*fit_)(const detail::Held&, const Dataset&, SharedWork&) = nullptr;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/any_estimator_impl.hpp>
#endif
