// The searcher `CmaEs`: the covariance matrix adaptation evolution strategy.
#pragma once

#include <optional>

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The evolution strategy that learns a covariance for the numbers, and beside it a probability for each option.
// A generation is the next so many trials to finish, wherever they came from, so no worker waits.
struct CmaEs {
  // Trials a generation. Left out, 4 + 3 ln(parameters). Each restart doubles it.
  std::optional<int> population{};

  // The first standard deviation, as a share of each range.
  double sigma = 0.25;

  // The least chance that an integer or an option leaves its likeliest value. Left out, 1 / (2 * parameters).
  std::optional<double> margin{};

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/cma_es_impl.hpp>
#endif
