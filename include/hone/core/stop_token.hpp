// The type of the option `stop`.
#pragma once

#include <atomic>
#include <concepts>
#include <functional>
#include <utility>

namespace hone {

// A way to stop a search from outside it: a std::stop_token, anything else with `stop_requested`, or a flag.
class StopToken {
 public:
  StopToken() = default;

  // The flag must outlive the search.
  StopToken(const std::atomic<bool>& flag) : requested_([&flag] { return flag.load(); }) {}
  StopToken(const std::atomic<bool>&&) = delete;

  template <class Token>
    requires(!std::same_as<Token, StopToken> &&
             requires(const Token& token) {
               { token.stop_requested() } -> std::same_as<bool>;
             })
  StopToken(Token token) : requested_([token = std::move(token)] { return token.stop_requested(); }) {}

  bool stop_requested() const { return requested_ && requested_(); }

 private:
  std::function<bool()> requested_;
};

}  // namespace hone
