#pragma once

#include <iterator>
#include <utility>

#include <hone/pruners/median.hpp>
#include <hone/support/config.hpp>
#include <hone/support/order.hpp>

namespace hone {

HONE_INLINE bool MedianPruner::should_prune(const History& history, const Record& trial) {
  detail::check_pruner(min_trials >= 1, "MedianPruner: min_trials", min_trials, "at least 1");
  memory.finished.for_each_new(history, [&](const Record& other) {
    if (other.succeeded() && !other.curve.empty()) memory.rivals.push_back(other.number);
  });
  const std::int64_t step = trial.curve.back().step;
  if (step < min_steps || std::ssize(memory.rivals) < min_trials) return false;
  std::vector<double> losses;
  std::size_t sampled = 0;
  detail::for_each_rival(history, memory.rivals, [&](const Record& rival) {
    ++sampled;
    if (const auto loss = loss_at(rival.curve, step, detail::sign_of(history))) losses.push_back(*loss);
  });
  if (losses.size() * memory.rivals.size() < detail::to_size(min_trials) * sampled) return false;
  return memory.best.of(history, trial).loss > detail::median_of(std::move(losses)) &&
         !memory.incumbent.protects(history, trial);
}

}  // namespace hone
