// The concept of a transformer, a step that reshapes data, and what fitting one gives.
#pragma once

#include <concepts>
#include <utility>

#include <hone/data/dataset.hpp>
#include <hone/pipeline/columns.hpp>
#include <hone/pipeline/held.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// It may also have `inverse_transform(x)`, and `columns(input)` to describe its output. Without that, the output is
// numeric, except for categorical columns that come out as they went in.
template <class M>
concept FittedTransform = requires(const M& fitted, const Eigen::MatrixXd& x) {
  { fitted.transform(x) } -> std::convertible_to<Eigen::MatrixXd>;
};

template <class T>
concept Transformer = requires(const T& step, const Dataset& data) {
  { step.fit(data) } -> FittedTransform;
};

// Any fitted transformer.
class AnyTransform {
 public:
  template <class M>
    requires(!std::same_as<M, AnyTransform> && FittedTransform<M>)
  AnyTransform(M fitted) : self_(std::move(fitted)) {
    forward_ = [](const detail::Held& self, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
      return self.as<M>().transform(x);
    };
    if constexpr (requires(const M& model, const Eigen::MatrixXd& x) { model.inverse_transform(x); }) {
      backward_ = [](const detail::Held& self, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return self.as<M>().inverse_transform(x);
      };
    }
  }

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& x) const;

  // Null if it holds another type.
  template <class M>
  const M* get() const {
    return self_.get<M>();
  }

  const detail::Held& saved_form() const { return self_; }

 private:
  detail::Held self_;
  detail::HeldMap forward_ = nullptr;
  detail::HeldMap backward_ = nullptr;
};

// A fitted step, and its output for its own training rows. A step that must treat those rows differently from new ones,
// as PredictionFeatures does, returns this from a member `fit_transform(data)`.
struct Transformed {
  AnyTransform fitted;
  Eigen::MatrixXd x;
  Columns columns{};         // empty if all are numeric and nameless
  bool holds_model = false;  // if so, its size is unknown, and it is not kept between candidates
};

template <Transformer T>
Transformed fit_transform(const T& step, const Dataset& data) {
  if constexpr (requires { step.fit_transform(data); }) {
    return step.fit_transform(data);
  } else {
    auto fitted = step.fit(data);
    Eigen::MatrixXd x = fitted.transform(data.x);
    Columns columns;
    if constexpr (requires { fitted.columns(columns); }) {
      if (!data.columns.empty()) columns = fitted.columns(data.columns);
    } else {
      columns = detail::surviving_categories(data, x);
    }
    return {std::move(fitted), std::move(x), std::move(columns)};
  }
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/transformer_impl.hpp>
#endif
