#pragma once

#include <optional>
#include <utility>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/prefix.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

HONE_INLINE Prefix::Prefix(const StepList& steps, const Dataset& data, SharedWork& shared)
    : data_(&data), shared_(&shared) {
  for (const AnyStep& step : steps) extend(step);
}

HONE_INLINE void Prefix::extend(const AnyStep& step) {
  const CppText text = shareable_ ? step.cpp() : std::nullopt;
  shareable_ = text.has_value();
  if (shareable_) {
    for (const char letter : *text) key_ = mix(key_, static_cast<unsigned char>(letter));
    const auto slot = shared_->get(key_, 4 * sizeof(Slot), [] { return Slot{}; });
    const std::scoped_lock lock(slot->making);
    const auto kept = slot->stage.lock();
    stage_ = kept ? kept : make(step);
    if (shareable_) slot->stage = stage_;
  } else {
    stage_ = make(step);
  }
  chain_.steps.push_back(stage_->fitted);
}

HONE_INLINE std::shared_ptr<const Prefix::Stage> Prefix::make(const AnyStep& step) {
  Transformed made = step.fit_transform(output());
  shareable_ &= !made.holds_model;
  auto stage = std::make_shared<Stage>(
      Stage{std::move(made.fitted), with_features(*data_, std::move(made.x), std::move(made.columns)), nullptr});
  const bool kept = shareable_ && shared_->get_if_fits(key_, bytes_of(stage->output), [&] { return stage; });
  if (kept) stage->output_store = shared_->branch(key_);
  if (!stage->output_store) stage->output_store = std::make_shared<SharedWork>();
  return stage;
}

HONE_INLINE std::size_t Prefix::bytes_of(const Dataset& made) const {
  constexpr Eigen::Index other_columns = 3;
  const Eigen::Index cells = (made.rows() + output().x.cols()) * (made.x.cols() + other_columns);
  return sizeof(double) * to_size(cells) + bytes_of_names(made);
}

}  // namespace hone::detail
