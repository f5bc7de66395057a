// Rebuilding a history from the events that a journal has stored.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <hone/core/journal.hpp>
#include <hone/study/batching.hpp>

namespace hone::detail {

class Replay final : public TrialLog {
 public:
  explicit Replay(Batching& batching) : batching_(&batching) {}

  void started(std::size_t number, const Point& point, int worker, Seconds at) override {
    crashes_.resize(std::max(crashes_.size(), number + 1));
    ++crashes_[number];
    batching_->start(number, point, worker, at);
  }

  void finished(std::size_t number, const Outcome& outcome, std::size_t batch) override {
    --crashes_[number];
    batching_->finish(number, Outcome(outcome), batch);
  }

  // A batch cannot wait for a trial that is set aside, so it ends here.
  void excluded(const Exclusions& exclusions) override {
    if (exclusions.set_aside != exclusions_.set_aside) batching_->release();
    exclusions_ = exclusions;
  }

  // The latest.
  const Exclusions& exclusions() const { return exclusions_; }

  // How often the trial started and never ended, which means that the process died during it.
  int crashes(std::size_t number) const { return crashes_[number]; }

 private:
  Batching* batching_;
  Exclusions exclusions_;
  std::vector<int> crashes_;  // by trial
};

}  // namespace hone::detail
