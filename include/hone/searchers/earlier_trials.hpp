// What `Gp` and `Auto` are told about a related study.
#pragma once

#include <cstddef>
#include <memory>

#include <hone/core/history.hpp>
#include <hone/support/config.hpp>

namespace hone {

// A copy of the trials of a related study, or none.
class EarlierTrials {
 public:
  EarlierTrials() = default;
  EarlierTrials(const History& history);

  std::size_t size() const { return history_ ? history_->size() : 0; }

  // Null if there are none.
  const History* history() const { return history_.get(); }

 private:
  std::shared_ptr<const History> history_;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/earlier_trials_impl.hpp>
#endif
