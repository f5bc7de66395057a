// The searcher `Genetic`: a steady-state genetic algorithm.
#pragma once

#include <optional>

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Breeds new points from a population of good ones. With several objectives it is NSGA-II.
// A child can be a parent as soon as it has finished, so no worker waits for a generation to end.
struct Genetic {
  // The trials that survive a generation.
  int population = 24;

  // The children of a generation. Left out, as many as the population.
  std::optional<int> offspring{};

  // Ends the search after population + generations * offspring trials, if the study's limits have not.
  std::optional<int> generations{};

  // The chances that a child is mutated, and that it has two parents. One that is not new is always mutated.
  double mutation_rate = 0.9;
  double crossover_rate = 0.5;

  // A parent is the best of so many members, drawn at random.
  int tournament = 10;

  // The oldest die instead of the worst, so that a lucky score cannot rule for ever.
  bool ageing = false;

  // Random trials before breeding starts. The population need not be full by then.
  int initial_trials = 10;

  AnySearcher::State start(const Problem& problem) const;

  // `generations` is a budget, which may grow when a search resumes.
  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/genetic_impl.hpp>
#endif
