#pragma once

#include <algorithm>
#include <any>
#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/schema/schema.hpp>
#include <hone/space/codec.hpp>
#include <hone/space/field.hpp>
#include <hone/space/label.hpp>
#include <hone/space/params.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// The part of a parameter that does not depend on its struct.
struct ParamSpec {
  std::string name;
  Layout layout;
  std::optional<std::string> parent{};
  std::vector<Value> parent_values{};

  template <class = OnUse>
  std::optional<Condition> condition(const Schema& earlier) const {
    if (!parent) return std::nullopt;
    const auto d = earlier.find(*parent);
    require(d.has_value(), "parameter '{}' depends on '{}', which must be added before it", name, *parent);
    require(earlier[*d].discrete(), "parameter '{}' depends on '{}', which must be discrete", name, *parent);
    Condition condition{*d};
    for (const Value& value : parent_values) {
      const auto at = earlier[*d].find(value);
      require(at.has_value(), "parameter '{}' depends on '{}' being {}, but that is {}", name, *parent, value.quoted(),
              earlier[*d].describe());
      if (!condition.holds_at(at->level())) condition.levels.push_back(at->level());
    }
    return condition;
  }
};

}  // namespace detail

// A named domain, and the field of Owner that it fills. `param` makes one.
template <class Owner>
struct Param {
  using Target = std::conditional_t<std::same_as<Owner, Params>, std::any, Owner>;

  detail::ParamSpec spec;
  std::function<void(detail::Reading, Target&)> write;
  std::function<void(const Target&, detail::Writing)> read;

  // Active only while the earlier parameter `parent` has one of the values. Otherwise the field keeps its base value.
  template <class... Values>
    requires(sizeof...(Values) > 0)
  [[nodiscard]] Param when(std::string parent, const Values&... values) const {
    detail::require(!spec.parent, "parameter '{}' has two conditions; make its parent conditional instead", spec.name);
    Param changed = *this;
    changed.spec.parent = std::move(parent);
    for (const std::optional<Value>& label : {detail::label_of(values)...}) {
      detail::require(label.has_value(), "parameter '{}': name the option that it depends on by its label", spec.name);
      changed.spec.parent_values.push_back(*label);
    }
    return changed;
  }

  // An inherited field belongs to the base class.
  template <std::derived_from<Owner> Derived>
    requires(!std::same_as<Derived, Owner>)
  operator Param<Derived>() const {
    return {spec, write, read};
  }
};

template <class Owner, class Field, Domain D>
Param<Owner> param(const std::string& name, Field Owner::* field, const D& domain) {
  static_assert(detail::can_fill<D, Field>(),
                "hone::param: the domain cannot fill a field of this type without loss. Use Real for floating-point "
                "fields, Int for integers, Bool for bool, Optional for std::optional, ModuleChoice for std::variant, "
                "or a Choice of values of the field's type.");
  if constexpr (detail::can_fill<D, Field>()) {
    auto codec = detail::in_parameter(name, [&] { return detail::lower<Field>(domain); });
    return {{name, std::move(codec.layout)},
            [field, decode = std::move(codec.decode)](detail::Reading reading, Owner& owner) {
              owner.*field = decode(reading, &(owner.*field));
            },
            [field, encode = std::move(codec.encode)](const Owner& owner, detail::Writing writing) {
              encode(owner.*field, writing);
            }};
  } else {
    return {};
  }
}

// For a Space<Params>.
template <Domain D>
Param<Params> param(const std::string& name, const D& domain) {
  auto codec = detail::in_parameter(name, [&] { return detail::lower<typename D::value_type>(domain); });
  return {{name, std::move(codec.layout)},
          [decode = std::move(codec.decode)](detail::Reading reading, std::any& value) {
            value = decode(reading, nullptr);
          },
          nullptr};
}

}  // namespace hone
