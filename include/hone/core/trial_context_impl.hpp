#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include <hone/core/trial_context.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone {
namespace detail {

HONE_INLINE std::string fault_in(const Values& values) {
  if (values.empty()) return "the objective returned no value";
  for (const double value : values) {
    if (!is_finite(value)) return fmt::format("the objective returned {}", value);
  }
  return {};
}

}  // namespace detail

HONE_INLINE TrialContext::TrialContext(const Task& task, Supervisor& supervisor)
    : number_(task.number), seed_(task.seed), worker_(task.worker), threads_(task.threads), supervisor_(&supervisor) {}

HONE_INLINE void TrialContext::report(std::int64_t step, double value) {
  if (!outcome_.curve.empty() && step <= outcome_.curve.back().step) {
    detail::fail("step {} was reported after step {}, but steps must rise", step, outcome_.curve.back().step);
  }
  outcome_.curve.push_back({step, value});
  pruned_ = supervisor_->report(number_, {step, value});
}

HONE_INLINE bool TrialContext::stop_requested() {
  if (!asked_) asked_ = true;
  if (state_ == TrialState::running && pruned_) state_ = TrialState::pruned;
  if (state_ == TrialState::running && supervisor_->stop_requested()) state_ = TrialState::interrupted;
  return state_ != TrialState::running;
}

HONE_INLINE void TrialContext::set_validation(Validation validation) {
  outcome_.validation = std::make_shared<const Validation>(std::move(validation));
}

HONE_INLINE void TrialContext::constrain(std::string name, double measured, double limit) {
  detail::require(is_finite(measured) && is_finite(limit),
                  "constraint '{}' is {} with limit {}, but both must be finite", name, measured, limit);
  const double share = (measured - limit) / (limit == 0 ? 1 : std::abs(limit));
  if (share > std::max(outcome_.excess, 0.0)) outcome_.broken = name;
  outcome_.excess = std::max(outcome_.excess, std::min(share, detail::huge));
  set(std::move(name), measured);
}

HONE_INLINE Outcome TrialContext::conclude(Values values) && {
  if (state_ == TrialState::pruned) values = {outcome_.curve.back().value};
  outcome_.values = std::move(values);
  if (state_ == TrialState::interrupted) return close(TrialState::interrupted);
  outcome_.error = detail::fault_in(outcome_.values);
  if (!outcome_.error.empty()) return close(TrialState::failed);
  return close(state_ == TrialState::pruned ? TrialState::pruned : TrialState::complete);
}

HONE_INLINE Outcome TrialContext::fail(std::string message) && {
  const bool cut_short =
      state_ == TrialState::interrupted || (state_ == TrialState::pruned && is_finite(outcome_.curve.back().value));
  if (cut_short) return std::move(*this).conclude({});
  outcome_.error = std::move(message);
  return close(TrialState::failed);
}

HONE_INLINE Outcome TrialContext::close(TrialState state) {
  outcome_.state = state;
  outcome_.unheeded = !asked_;
  outcome_.duration = std::chrono::steady_clock::now() - began_;
  return std::move(outcome_);
}

}  // namespace hone
