// How a domain lowers to dimensions, and turns coordinates into C++ values and back.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <hone/core/on_use.hpp>
#include <hone/schema/dimension.hpp>
#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>

namespace hone::detail {

// A domain's own coordinates, to be turned into a value.
struct Reading {
  const Coordinate* at;
  bool* allowed = nullptr;  // if given, `where` rules are run, and a broken one clears it

  Reading from(std::size_t offset) const { return {at + offset, allowed}; }
};

struct Writing;

// Every domain can encode, but few programs ever do. Behind these pointers, only those compile it.
struct Encoder {
  void (*put)(const Writing&, const Value&);
  void (*refuse)(const Writing&, std::string_view what);
};

// A domain's own coordinates, to be filled in from a value.
struct Writing {
  Coordinate* at;
  const Dimension* dimensions;  // of the outermost space, which knows the full paths
  std::string* misfit;          // the first thing that did not fit
  const Encoder* encoder;

  Writing from(std::size_t offset) const { return {at + offset, dimensions + offset, misfit, encoder}; }
  void put(const Value& value) const { encoder->put(*this, value); }
  void refuse(std::string_view what) const { encoder->refuse(*this, what); }
};

template <class = OnUse>
void note_misfit(const Writing& writing, std::string_view what) {
  if (writing.misfit->empty()) *writing.misfit = writing.dimensions->misfit(what);
}

// What does not fit stays unset.
template <class = OnUse>
void put_value(const Writing& writing, const Value& value) {
  if (const auto found = writing.dimensions->find(value)) {
    *writing.at = *found;
  } else {
    writing.refuse(value.quoted());
  }
}

template <class Use>
inline constexpr Encoder encoder{put_value<Use>, note_misfit<Use>};

// A domain's dimensions, with paths that are relative to it.
struct Layout {
  Schema schema;
  std::optional<std::size_t> nameless;  // the dimension that stands for the domain itself, and takes its name
  bool constrained = false;

  // Alone, a nameless dimension is called x.
  template <class R>
  static Layout lone(R range) {
    Layout layout;
    layout.schema.add(Dimension("x", std::move(range)));
    layout.nameless = 0;
    return layout;
  }

  // Appends `inner` under `name`, active only while `condition` holds. Returns where it begins.
  template <class = OnUse>
  std::size_t graft(const std::string& name, const Layout& inner, const std::optional<Condition>& condition) {
    const std::size_t offset = schema.size();
    for (std::size_t d = 0; d < inner.schema.size(); ++d) {
      Dimension dimension = inner.schema[d];
      if (!name.empty()) dimension.path = d == inner.nameless ? name : name + '.' + dimension.path;
      if (dimension.condition) {
        dimension.condition->parent += offset;
      } else {
        dimension.condition = condition;
      }
      schema.add(std::move(dimension));
    }
    if (name.empty() && inner.nameless) nameless = *inner.nameless + offset;
    constrained = constrained || inner.constrained;
    return offset;
  }
};

template <class T>
struct Codec {
  Layout layout;

  // `base` may be null. If not, it supplies the fields that are not searched.
  std::function<T(Reading, const T* base)> decode;
  std::function<void(const T&, Writing)> encode;
};

// Puts the parameter's name before whatever its domain objects to.
auto in_parameter(const std::string& name, std::invocable auto&& lower) {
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
