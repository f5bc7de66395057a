// How a domain lowers to dimensions, and turns coordinates into C++ values and back.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <hone/schema/dimension.hpp>
#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// What the setter of a parameter has thrown. It fails the trial.
class SetterError : public Error {
 public:
  using Error::Error;
};

// The input of decoding: where a domain's coordinates begin in a point.
struct Reading {
  const Coordinate* at;
  bool* allowed = nullptr;  // if given, `where` rules are run, and a broken one clears it

  bool lenient = false;  // a setter that throws is passed over

  Reading from(std::size_t offset) const { return {at + offset, allowed, lenient}; }
};

// The output of encoding: where a domain's coordinates begin in a point.
struct Writing {
  Coordinate* at;
  const Dimension* dimensions;  // of the outermost space, which knows the full paths
  std::string* misfit;          // the first thing that did not fit

  Writing from(std::size_t offset) const { return {at + offset, dimensions + offset, misfit}; }

  // What does not fit stays unset.
  void put(const Value& value) const;

  // `what` describes the value that does not fit.
  void refuse(std::string_view what) const;
};

// A domain's dimensions, with paths that are relative to it.
struct Layout {
  Schema schema;
  std::optional<std::size_t> unnamed;  // the dimension that stands for the domain itself, and takes its name
  bool constrained = false;

  // One unnamed dimension. Until a parameter names it, its path is x.
  static Layout single(Range range);

  // Appends `inner` under `name`, active only while `condition` holds. Returns where it begins.
  std::size_t graft(const std::string& name, const Layout& inner, const std::optional<Condition>& condition);
};

// A domain, lowered for a field of type T.
template <class T>
struct Codec {
  Layout layout;

  // `base` may be null. If not, it supplies the fields that are not searched.
  std::function<T(Reading, const T* base)> decode;
  std::function<void(const T&, Writing)> encode;
};

// Calls `lower`, and adds the parameter's name to any error.
template <std::invocable Lower>
auto in_parameter(const std::string& name, const Lower& lower) {
  try {
    return lower();
  } catch (const Error& error) {
    fail("parameter '{}': {}", name, error.what());
  }
}

}  // namespace hone::detail

namespace hone {

// What a parameter ranges over. Its `value_type` is what it gives by itself; `fills<F>` says whether it can fill
// an F without loss, and `lower<F>()` does so.
template <class D>
concept Domain = requires(const D& domain) {
  typename D::value_type;
  { D::template fills<typename D::value_type> } -> std::convertible_to<bool>;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/space/codec_impl.hpp>
#endif
