// The interface of a rule that stops trials early.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <utility>

#include <hone/core/history.hpp>
#include <hone/core/record.hpp>

namespace hone {

// Asked after each report of a running trial, whose curve ends with that report.
// Each study works on its own copy, which may keep what it has learnt from the history. One that compares trials
// should declare `static constexpr bool needs_one_objective = true`, and is then refused with several.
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
        }),
        needs_one_objective_(requires { requires P::needs_one_objective; }) {}

  explicit operator bool() const { return judge_ != nullptr; }
  bool needs_one_objective() const { return needs_one_objective_; }
  bool should_prune(const History& history, const Record& trial) { return judge_ && judge_(history, trial); }

 private:
  std::function<bool(const History&, const Record&)> judge_;
  bool needs_one_objective_ = false;
};

namespace detail {

// Hands out each finished trial once, so that a pruner need not read the whole history at each report.
class FinishedTrials {
 public:
  template <class Visit>
  void for_each_new(const History& history, Visit visit) {
    for (; seen_ < history.finished().size(); ++seen_) visit(history[history.finished()[seen_]]);
  }

 private:
  std::size_t seen_ = 0;
};

}  // namespace detail
}  // namespace hone
