// Giving a domain a name and a field to fill.
#pragma once

#include <any>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/schema/schema.hpp>
#include <hone/space/accessor.hpp>
#include <hone/space/codec.hpp>
#include <hone/space/field.hpp>
#include <hone/space/label.hpp>
#include <hone/space/params.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// Where a parameter has gone in its space.
struct Placement {
  Layout layout;       // of the whole space, with the parameter
  std::size_t offset;  // of its first dimension
  std::optional<Condition> condition;
};

// The part of a parameter that does not depend on its struct.
struct ParamSpec {
  std::string name;
  Layout layout;
  std::optional<std::string> parent{};
  std::vector<Value> parent_values{};

  // `names` are those of the parameters that the space has already.
  Placement place_after(const Layout& earlier, const std::vector<std::string>& names) const;

  std::optional<Condition> condition(const Schema& earlier) const;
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

namespace detail {

template <class Access, Domain D>
Param<typename Access::Owner> param_through(const std::string& name, const Access& access, const D& domain) {
  using Owner = typename Access::Owner;
  using Field = typename Access::Field;
  static_assert(can_fill<D, Field>(),
                "hone::param: the domain cannot fill a field of this type without loss. Use Real for floating-point "
                "fields, Int for integers, Bool for bool, Optional for std::optional, ModuleChoice for std::variant, "
                "or a Choice of values of the field's type.");
  if constexpr (can_fill<D, Field>()) {
    auto codec = in_parameter(name, [&] { return lower<Field>(domain); });
    return {{name, std::move(codec.layout)},
            [access, decode = std::move(codec.decode)](Reading reading, Owner& owner) {
              access.write(owner, decode, reading);
            },
            [access, encode = std::move(codec.encode)](const Owner& owner, Writing writing) {
              access.read(owner, encode, writing);
            }};
  } else {
    return {};
  }
}

}  // namespace detail

// Fills a data member: param("depth", &Net::depth, Int{1, 8}).
template <class Owner, class Field, Domain D>
  requires std::is_object_v<Field>
Param<Owner> param(const std::string& name, Field Owner::* field, const D& domain) {
  return detail::param_through(name, detail::DataMember<Owner, Field>{field}, domain);
}

// Fills what an accessor refers to, or calls a setter. Each may be a lambda or a member function:
//   param("first", [](Net& net) -> int& { return net.widths[0]; }, Int{8, 512})
//   param("depth", &Net::set_depth, Int{1, 8})
template <class F, Domain D>
  requires(!std::is_member_object_pointer_v<F>)
auto param(const std::string& name, F function, const D& domain) {
  static_assert(detail::IsAccessor<F> || detail::IsSetter<F>,
                "hone::param: give a data member, an accessor such as [](T& t) -> int& { return t.widths[0]; }, or a "
                "setter such as &T::set_depth. An accessor must return a reference, and a lambda must name its types.");
  if constexpr (detail::IsAccessor<F>) {
    return detail::param_through(name, detail::Accessor<F>{std::move(function)}, domain);
  } else if constexpr (detail::IsSetter<F>) {
    return detail::param_through(name, detail::Setter<F>{name, std::move(function)}, domain);
  }
}

// With a getter, hone can also read the parameter: from the space's base value, and from a starting point.
template <class Get, detail::IsSetter Set, Domain D>
auto param(const std::string& name, Get getter, Set setter, const D& domain) {
  return detail::param_through(name, detail::Setter<Set>{name, std::move(setter), std::move(getter)}, domain);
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

#ifndef HONE_COMPILED
#include <hone/space/param_impl.hpp>
#endif
