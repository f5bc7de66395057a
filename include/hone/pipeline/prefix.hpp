// Fits the steps of a pipeline, sharing each fitted prefix with the other candidates on the fold.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include <hone/core/on_use.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/pipeline/compose.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

template <class = OnUse>
class Prefix {
 public:
  // `data` and `shared` must outlive it.
  Prefix(const StepList& steps, const Dataset& data, SharedWork& shared) : data_(&data), shared_(&shared) {
    for (const AnyStep& step : steps) extend(step);
  }

  const FittedChain& chain() const { return chain_; }
  const Dataset& output() const { return stage_ ? stage_->output : *data_; }

  // What is shared about the fold's own rows is wrong for the output, which therefore has a store of its own.
  SharedWork& shared_about_output() const { return stage_ ? *stage_->about_output : *shared_; }

 private:
  struct Stage {
    AnyTransform fitted;
    Dataset output;
    std::shared_ptr<SharedWork> about_output;
  };

  // A stage's size is only known once it is made. So the store holds this note, and the stage too if it then fits.
  struct Note {
    mutable std::mutex making{};
    mutable std::weak_ptr<const Stage> stage{};
  };

  void extend(const AnyStep& step) {
    const CppText text = shareable_ ? step.cpp() : std::nullopt;
    shareable_ = text.has_value();
    if (shareable_) {
      for (const char letter : *text) key_ = mix(key_, static_cast<unsigned char>(letter));
      const auto note = shared_->get(key_, 4 * sizeof(Note), [] { return Note{}; });
      const std::scoped_lock lock(note->making);
      const auto kept = note->stage.lock();
      stage_ = kept ? kept : make(step);
      if (shareable_) note->stage = stage_;
    } else {
      stage_ = make(step);
    }
    chain_.steps.push_back(stage_->fitted);
  }

  std::shared_ptr<const Stage> make(const AnyStep& step) {
    Transformed made = step.fit_transform(output());
    shareable_ &= !made.holds_model;
    auto stage = std::make_shared<Stage>(
        Stage{std::move(made.fitted), with_features(*data_, std::move(made.x), std::move(made.columns)), nullptr});
    const bool kept = shareable_ && shared_->get_if_fits(key_, bytes_of(stage->output), [&] { return stage; });
    if (kept) stage->about_output = shared_->branch(key_);
    if (!stage->about_output) stage->about_output = std::make_shared<SharedWork>();
    return stage;
  }

  // Fitted steps are no larger than a matrix from their input's columns to their output's.
  std::size_t bytes_of(const Dataset& made) const {
    return sizeof(double) * to_size((made.rows() + output().x.cols()) * (made.x.cols() + 3)) + bytes_of_names(made);
  }

  const Dataset* data_;
  SharedWork* shared_;
  FittedChain chain_;
  std::shared_ptr<const Stage> stage_;
  std::uint64_t key_ = 1;
  bool shareable_ = true;
};

}  // namespace hone::detail
