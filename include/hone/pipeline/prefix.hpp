// Fits the steps of a pipeline, sharing each fitted prefix with the other candidates on the fold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>

#include <hone/estimator/shared_work.hpp>
#include <hone/pipeline/any_step.hpp>
#include <hone/pipeline/compose.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

class Prefix {
 public:
  // `data` and `shared` must outlive it.
  Prefix(const StepList& steps, const Dataset& data, SharedWork& shared);

  const FittedChain& chain() const { return chain_; }
  // The training data as the last step leaves it.
  const Dataset& output() const { return stage_ ? stage_->output : *data_; }

  // The estimator's store. Work on the fold's own columns does not hold for the output, so that has a separate one.
  SharedWork& store() const { return stage_ ? *stage_->output_store : *shared_; }

 private:
  // One fitted step, with its output.
  struct Stage {
    AnyTransform fitted;
    Dataset output;
    std::shared_ptr<SharedWork> output_store;
  };

  // The store wants a value's size in advance, but that of a stage is known only once it is made. So a small slot is
  // stored first, whose mutex makes other threads wait for the stage. The stage follows if it fits the budget.
  struct Slot {
    mutable std::mutex making{};
    mutable std::weak_ptr<const Stage> stage{};
  };

  // The key of a prefix is a hash of its steps as C++ source.
  void extend(const AnyStep& step);

  std::shared_ptr<const Stage> make(const AnyStep& step);

  // The output with its targets, weights and groups, and at most an inputs-by-outputs matrix for the fitted step.
  std::size_t bytes_of(const Dataset& made) const;

  const Dataset* data_;
  SharedWork* shared_;
  FittedChain chain_;
  std::shared_ptr<const Stage> stage_;
  std::uint64_t key_ = 1;
  bool shareable_ = true;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/pipeline/prefix_impl.hpp>
#endif
