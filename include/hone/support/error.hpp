// hone's exceptions, and the checks that throw them.
#pragma once

#include <stdexcept>

#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>

namespace hone {

// Everything that hone throws. The message names the parameter or option, its value and the rule that it breaks.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown by an objective, it fails the trial, ends the search, and is thrown again to the caller.
class FatalError : public Error {
 public:
  using Error::Error;
};

namespace detail {

[[noreturn]] void throw_error(fmt::string_view message, fmt::format_args arguments);

fmt::string_view text_of(const auto& message) {
#if FMT_VERSION >= 100000
  return message.get();
#else
  return message;
#endif
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<const Args&...> message, const Args&... arguments) {
  throw_error(text_of(message), fmt::make_format_args(arguments...));
}

template <class... Args>
void require(bool holds, fmt::format_string<const Args&...> message, const Args&... arguments) {
  if (!holds) throw_error(text_of(message), fmt::make_format_args(arguments...));
}

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/support/error_impl.hpp>
#endif
