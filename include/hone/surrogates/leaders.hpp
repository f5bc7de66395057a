// The best trials of a history, for searchers that build on them.
#pragma once

#include <cstddef>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The best few finished trials, kept up to date at a cost that does not grow with the history.
// With several objectives they are spread along the Pareto front.
class Leaders {
 public:
  explicit Leaders(std::size_t capacity) : capacity_(capacity) {}

  void update(const History& history) { update(history, history.finished().size()); }

  // As of when only `finished` trials had ended.
  void update(const History& history, std::size_t finished);

  // Best first.
  const std::vector<Standing>& best() const { return best_; }

  // False for a trial that did no better than the worst, as on a plateau: it says nothing about where to look.
  bool stands_out(const Standing& standing) const;

  // Numbers of the leaders that stand out, best first, up to a share of the finished trials.
  std::vector<std::size_t> good(double share = 1) const;

  // The leaders and the `latest` finished trials, best first: a bounded sample to fit a model to.
  std::vector<Standing> with_latest(const History& history, std::size_t latest) const;

 private:
  std::size_t capacity_;
  std::size_t seen_ = 0;
  std::vector<Standing> best_;
  Standing worst_;           // by the first objective
  bool trade_offs_ = false;  // there are several objectives, and not every trial is tied
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/surrogates/leaders_impl.hpp>
#endif
