// The storage behind AnyStep, AnyTransform, AnyEstimator and AnyModel.
#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include <hone/estimator/cpp_text.hpp>
#include <hone/estimator/describe.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// An immutable value of any type, which copies share.
class Held {
 public:
  template <class T>
    requires(!std::same_as<T, Held>)
  explicit Held(T value) : Held(new T(std::move(value)), destroy<T>, typeid(T)) {}

  // Unchecked: it must hold a T.
  template <class T>
  const T& as() const {
    return *static_cast<const T*>(value_.get());
  }

  // Null if it holds another type.
  template <class T>
  const T* get() const {
    return *type_ == typeid(T) ? &as<T>() : nullptr;
  }

  const std::type_info& type() const { return *type_; }

 private:
  using Deleter = void (*)(const void*);

  Held(const void* value, Deleter deleter, const std::type_info& type);

  template <class T>
  static void destroy(const void* value) {
    delete static_cast<const T*>(value);
  }

  std::shared_ptr<const void> value_;
  const std::type_info* type_;
};

// A member function of the held value, such as `transform` or `probabilities`.
using HeldMap = Eigen::MatrixXd (*)(const Held&, const Eigen::MatrixXd&);

// A model whose type the saving code cannot name, such as a pipeline's or XGBoost's, gives a value of one that it can.
template <class M>
concept HasSavedForm = requires(const M& model) { model.saved_form(); };

template <class M>
Held saved_form_of(const M& model) {
  if constexpr (HasSavedForm<M>) {
    return Held(model.saved_form());
  } else if constexpr (std::copy_constructible<M>) {
    return Held(model);
  } else {
    return Held(std::type_identity<M>{});  // for the error to name
  }
}

template <class T>
CppText cpp_of_held(const Held& held) {
  return cpp_of(held.as<T>());
}

template <class T>
Description describe_held(const Held& held) {
  return describe_value(held.as<T>());
}

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/pipeline/held_impl.hpp>
#endif
