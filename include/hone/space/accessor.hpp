// The ways in which a parameter reaches its place in the user's struct.
//
// Each has an Owner and a Field. `write` decodes a point into the field, and `read` encodes the field into a point.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <hone/space/codec.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

template <class O, class F>
struct DataMember {
  using Owner = O;
  using Field = F;

  Field Owner::* member;

  void write(Owner& owner, const auto& decode, Reading reading) const {
    owner.*member = decode(reading, &(owner.*member));
  }
  void read(const Owner& owner, const auto& encode, Writing writing) const { encode(owner.*member, writing); }
};

// A function, lambda or member function as a std::function, in which a member's object is the first argument.
template <class F>
auto as_function(F function) -> decltype(std::function(function));
template <class Result, class Class, class... Arguments>
std::function<Result(Class&, Arguments...)> as_function(Result (Class::*member)(Arguments...));

template <class O, class F>
  requires(!std::is_const_v<F>)
std::pair<O, F> accessor_types(std::function<F&(O&)>);

template <class Result, class O, class F>
  requires(!std::is_const_v<O>)
std::pair<O, std::remove_cvref_t<F>> setter_types(std::function<Result(O&, F)>);

template <class F>
concept IsAccessor = requires(F function) { accessor_types(as_function(function)); };

template <class F>
concept IsSetter = requires(F function) { setter_types(as_function(function)); };

template <IsAccessor F>
struct Accessor {
  using Types = decltype(accessor_types(as_function(std::declval<F>())));
  using Owner = typename Types::first_type;
  using Field = typename Types::second_type;

  F access;

  void write(Owner& owner, const auto& decode, Reading reading) const {
    Field& field = std::invoke(access, owner);
    field = decode(reading, &field);
  }

  // On a copy, since an accessor may change its owner, as a map's operator[] does.
  void read(Owner owner, const auto& encode, Writing writing) const { encode(std::invoke(access, owner), writing); }
};

template <IsSetter F>
struct Setter {
  using Types = decltype(setter_types(as_function(std::declval<F>())));
  using Owner = typename Types::first_type;
  using Field = typename Types::second_type;

  std::string name;
  F set;
  std::function<Field(const Owner&)> get{};  // null if the user gave none

  void write(Owner& owner, const auto& decode, Reading reading) const {
    const std::optional<Field> base = get ? std::optional<Field>(std::in_place, get(owner)) : std::nullopt;
    Field value = decode(reading, base ? &*base : nullptr);
    try {
      std::invoke(set, owner, std::move(value));
    } catch (const std::exception& error) {
      if (!reading.lenient)
        throw SetterError(fmt::format("the setter of parameter '{}' threw: {}", name, error.what()));
    }
  }

  void read(const Owner& owner, const auto& encode, Writing writing) const {
    if (get) {
      encode(get(owner), writing);
    } else if (writing.misfit->empty()) {
      *writing.misfit = fmt::format(
          "parameter '{}' has a setter but no getter, so it cannot be read from a value. Give "
          "`param` a getter too, or give the point by name",
          name);
    }
  }
};

}  // namespace hone::detail
