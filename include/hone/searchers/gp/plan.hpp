// The settings of a search by Gaussian process, without the types of its kernel and acquisition.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include <hone/searchers/domain_reduction.hpp>
#include <hone/searchers/earlier_trials.hpp>
#include <hone/searchers/gp/tuning.hpp>
#include <hone/surrogates/acquisitions.hpp>
#include <hone/surrogates/kernels.hpp>

namespace hone::detail {

// An acquisition of any type, at one indirect call for a whole batch. It writes a score for each belief.
using AnyAcquisition = std::function<void(std::span<const Belief> beliefs, std::span<double> scores)>;

template <Acquisition A>
AnyAcquisition any_acquisition(const A& acquisition) {
  return [acquisition](std::span<const Belief> beliefs, std::span<double> scores) {
    for (std::size_t i = 0; i < beliefs.size(); ++i) scores[i] = static_cast<double>(acquisition(beliefs[i]));
  };
}

struct GpPlan {
  AnyKernel<float> kernel;
  AnyAcquisition acquisition;
  bool steering;  // only for a logarithmic acquisition
  int initial_trials;
  std::optional<DomainReduction> domain_reduction;
  EarlierTrials earlier;
  GpTuning tuning{};
};

}  // namespace hone::detail
