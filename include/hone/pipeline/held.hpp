// The storage behind AnyStep, AnyTransform, AnyEstimator and AnyModel.
#pragma once

#include <concepts>
#include <memory>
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
