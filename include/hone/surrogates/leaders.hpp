#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/on_use.hpp>
#include <hone/surrogates/ranking.hpp>

namespace hone {

namespace detail {

inline bool includes(const std::vector<Standing>& standings, std::size_t number) {
  for (const Standing& standing : standings) {
    if (standing.number == number) return true;
  }
  return false;
}

}  // namespace detail

// The best few finished trials, kept up to date at a cost that does not grow with the history.
// With several objectives they are spread along the Pareto front.
class Leaders {
 public:
  explicit Leaders(std::size_t capacity) : capacity_(capacity) {}

  void update(const History& history) { update(history, history.finished().size()); }

  // As of when only `finished` trials had ended.
  void update(const History& history, std::size_t finished) {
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
        trade_offs_ = trade_offs_ || (seen_ > 0 && !tied(history, standing, worst_));
        rank_by_front(history, best_);
      }
      if (best_.size() > capacity_) best_.pop_back();
      if (seen_ == 0 || worst_ < standing) worst_ = standing;
    }
  }

  // Best first.
  const std::vector<Standing>& best() const { return best_; }

  // False for a trial that did no better than the worst, as on a plateau: it says nothing about where to look.
  bool stands_out(const Standing& standing) const {
    if (trade_offs_ && standing.tier == Standing::Tier::succeeded) return true;
    return standing.tier != worst_.tier || standing.shortfall != worst_.shortfall || standing.loss != worst_.loss;
  }

  // Numbers of the leaders that stand out, best first, up to a share of the finished trials.
  std::vector<std::size_t> good(double share = 1) const {
    std::vector<std::size_t> numbers;

    for (const Standing& standing : best_) {
      if (detail::to_double(numbers.size()) >= share * detail::to_double(seen_)) break;
      if (stands_out(standing)) numbers.push_back(standing.number);
    }
    return numbers;
  }

  // The leaders and the `latest` finished trials, best first: a bounded sample to fit a model to.
  template <class = OnUse>
  std::vector<Standing> with_latest(const History& history, std::size_t latest) const {
    std::vector<Standing> sample = best_;
    for (std::size_t i = seen_ - std::min(latest, seen_); i < seen_; ++i) {
      const std::size_t number = history.finished()[i];
      if (!detail::includes(best_, number)) {
        sample.push_back(history.standing(history[number]));
      }
    }
    rank(history, sample);
    return sample;
  }

 private:
  std::size_t capacity_;
  std::size_t seen_ = 0;
  std::vector<Standing> best_;
  Standing worst_;           // by the first objective
  bool trade_offs_ = false;  // there are several objectives, and not every trial is tied
};

}  // namespace hone
