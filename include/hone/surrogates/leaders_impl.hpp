#pragma once

#include <algorithm>
#include <utility>

#include <hone/support/config.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/ranking.hpp>

namespace hone {

HONE_INLINE void Leaders::update(const History& history, std::size_t finished) {
  for (; seen_ < finished; ++seen_) {
    const Standing standing = history.standing(history[history.finished()[seen_]]);
    const bool on_a_front = history.objectives() > 1 && standing.tier == Standing::Tier::succeeded;
    if (on_a_front || best_.size() < capacity_ || standing < best_.back()) {
      best_.push_back(standing);
      const auto outranks = [&](const Standing& other) {
        return on_a_front ? other.tier != standing.tier : standing < other;
      };
      for (std::size_t i = best_.size() - 1; i > 0 && outranks(best_[i - 1]); --i) std::swap(best_[i], best_[i - 1]);
    }
    if (on_a_front) {
      trade_offs_ = trade_offs_ || (seen_ > 0 && !detail::tied(history, standing, worst_));
      detail::rank_by_front(history, best_);
    }
    if (best_.size() > capacity_) best_.pop_back();
    if (seen_ == 0 || worst_ < standing) worst_ = standing;
  }
}

HONE_INLINE bool Leaders::stands_out(const Standing& standing) const {
  if (trade_offs_ && standing.tier == Standing::Tier::succeeded) return true;
  return standing.tier != worst_.tier || standing.shortfall != worst_.shortfall || standing.loss != worst_.loss;
}

HONE_INLINE std::vector<std::size_t> Leaders::good(double share) const {
  std::vector<std::size_t> numbers;
  for (const Standing& standing : best_) {
    if (detail::to_double(numbers.size()) >= share * detail::to_double(seen_)) break;
    if (stands_out(standing)) numbers.push_back(standing.number);
  }
  return numbers;
}

HONE_INLINE std::vector<Standing> Leaders::with_latest(const History& history, std::size_t latest) const {
  std::vector<Standing> sample = best_;
  for (std::size_t i = seen_ - std::min(latest, seen_); i < seen_; ++i) {
    const std::size_t number = history.finished()[i];
    if (!detail::has_trial(best_, number)) {
      sample.push_back(history.standing(history[number]));
    }
  }
  detail::rank(history, sample);
  return sample;
}

}  // namespace hone
