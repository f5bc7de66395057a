#pragma once

#include <concepts>
#include <functional>
#include <utility>

#include <hone/core/history.hpp>
#include <hone/core/record.hpp>

namespace hone {

// Asked after each report of a running trial, whose curve ends with that report.
// Each study works on its own copy, which may keep what it has learnt from the history.
template <class P>
concept Pruner = std::copy_constructible<P> && requires(P& pruner, const History& history, const Record& trial) {
  { pruner.should_prune(history, trial) } -> std::same_as<bool>;
};

// Any pruner. The default never prunes.
class AnyPruner {
 public:
  AnyPruner() = default;

  template <class P>
    requires(!std::same_as<P, AnyPruner> && Pruner<P>)
  AnyPruner(P pruner)
      : judge_([pruner = std::move(pruner)](const History& history, const Record& trial) mutable {
          return pruner.should_prune(history, trial);
        }) {}

  explicit operator bool() const { return judge_ != nullptr; }
  bool should_prune(const History& history, const Record& trial) { return judge_ && judge_(history, trial); }

 private:
  std::function<bool(const History&, const Record&)> judge_;
};

}  // namespace hone
