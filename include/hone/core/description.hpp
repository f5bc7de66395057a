// The name and settings of a searcher, as a journal stores them.
#pragma once

#include <string>
#include <typeinfo>

#include <hone/schema/schema.hpp>
#include <hone/support/config.hpp>

namespace hone {

// What a searcher, or a part of one, is. A journal refuses to resume under another name or other settings.
struct Description {
  std::string name;
  NamedValues settings{};

  void add(std::string setting, Value value);

  // Adds the part's name under `role`, and its settings under role.setting.
  void include(const std::string& role, const Description& part);
};

namespace detail {

// What its `describe()` says, or else the name of its C++ type.
template <class T>
Description description_of([[maybe_unused]] const T& part) {
  if constexpr (requires { part.describe(); }) {
    return part.describe();
  } else {
    return {typeid(T).name()};
  }
}

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/description_impl.hpp>
#endif
