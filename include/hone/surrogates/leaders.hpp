#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <hone/core/history.hpp>

namespace hone {

// The best few finished trials, kept up to date at a cost that does not grow with the history.
class Leaders {
 public:
  explicit Leaders(std::size_t capacity) : capacity_(capacity) {}

  void update(const History& history) {
    for (; seen_ < history.finished().size(); ++seen_) {
      const Standing standing = history.standing(history[history.finished()[seen_]]);
      if (seen_ == 0 || worst_ < standing) worst_ = standing;
      if (best_.size() == capacity_ && !(standing < best_.back())) continue;
      best_.insert(std::upper_bound(best_.begin(), best_.end(), standing), standing);
      if (best_.size() > capacity_) best_.pop_back();
    }
  }

  // Best first.
  const std::vector<Standing>& best() const { return best_; }

  // False for a trial that did no better than the worst, as on a plateau: it says nothing about where to look.
  bool stands_out(const Standing& standing) const {
    return standing.tier != worst_.tier || standing.shortfall != worst_.shortfall || standing.loss != worst_.loss;
  }

 private:
  std::size_t capacity_;
  std::size_t seen_ = 0;
  std::vector<Standing> best_;
  Standing worst_;
};

}  // namespace hone
