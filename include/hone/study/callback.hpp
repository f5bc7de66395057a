// The type of the option `on_trial`.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include <hone/core/record.hpp>
#include <hone/study/objective.hpp>

namespace hone {

enum class Next : std::uint8_t { proceed, stop };

// Takes a `const Trial<T>&` or a `const Record&`, and returns nothing or a Next.
class Callback {
 public:
  Callback() = default;

  template <class F>
    requires(!std::same_as<F, Callback>)
  Callback(F function) {
    static_assert(
        requires { requires std::derived_from<detail::FirstParameter<F>, Record>; },
        "hone: a callback must take a const hone::Trial<T>& or a const hone::Record&, and not auto.");
    using Argument = detail::FirstParameter<F>;
    using Result = std::invoke_result_t<F&, const Argument&>;
    static_assert(std::is_void_v<Result> || std::same_as<Result, Next>,
                  "hone: a callback must return nothing, or hone::Next::proceed or hone::Next::stop.");
    argument_ = &typeid(Argument);
    call_ = [function = std::move(function)](const Record& record) mutable {
      if constexpr (std::is_void_v<Result>) {
        function(static_cast<const Argument&>(record));
        return Next::proceed;
      } else {
        return function(static_cast<const Argument&>(record));
      }
    };
  }

  bool accepts(const std::type_info& trial) const { return *argument_ == typeid(Record) || *argument_ == trial; }
  Next operator()(const Record& record) const { return call_ ? call_(record) : Next::proceed; }

 private:
  const std::type_info* argument_ = &typeid(Record);
  std::function<Next(const Record&)> call_;
};

}  // namespace hone
