#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/searcher.hpp>
#include <hone/searchers/common.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/ranking.hpp>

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

  template <class = OnUse>
  class State;
  template <class Use = OnUse>
  State<Use> start(const Problem& problem) const;

  // `generations` is a budget, which may grow when a search resumes.
  Description describe() const {
    return {"Genetic",
            {{"population", population},
             {"offspring", offspring.value_or(0)},
             {"mutation_rate", mutation_rate},
             {"crossover_rate", crossover_rate},
             {"tournament", tournament},
             {"ageing", ageing},
             {"initial_trials", initial_trials}}};
  }
};

template <class>
class Genetic::State {
 public:
  explicit State(const Genetic& settings)
      : settings_(settings),
        population_(detail::to_size(settings.population)),
        offspring_(detail::to_size(settings.offspring.value_or(settings.population))) {}

  Proposal propose(const History& history, Rng& rng) {
    if (settings_.generations &&
        history.counted() >= population_ + detail::to_size(*settings_.generations) * offspring_) {
      return Proposal::finished(StopReason::max_trials);
    }
    if (std::cmp_less(history.finished().size(), std::max(1, settings_.initial_trials))) return Proposal::any();
    update(history);
    if (tied(history, members_.front(), members_.back())) return Proposal::any();  // nothing to select for
    const Schema& schema = history.schema();
    return detail::first_admitted(history, [&](int refused) {
      Point child = parent(history, rng);
      if (rng.chance(settings_.crossover_rate)) child = crossover(schema, child, parent(history, rng), rng);
      if (!rng.chance(settings_.mutation_rate) && history.times_tried(child) == 0) return child;
      // Mostly bold steps, with some of every smaller size, so that no setting has to fit the problem's scale.
      const double width = 0.4 * std::pow(1 - rng.uniform(), 1.5);
      return mutate(schema, std::move(child), width, rng, 0.25 + 0.1 * refused);
    });
  }

 private:
  void update(const History& history) {
    const std::vector<std::size_t>& finished = history.finished();
    if (seen_ == finished.size()) return;
    while (seen_ < finished.size()) {
      members_.push_back(history.standing(history[finished[seen_++]]));
      if (members_.size() < population_ + offspring_) continue;
      if (settings_.ageing) {
        for (std::size_t i = 0; i < population_; ++i) members_[i] = history.standing(history[finished[seen_ - 1 - i]]);
      } else {
        rank(history, members_, crowding_distances);
      }
      members_.resize(population_);
    }
    rank(history, members_, crowding_distances);
  }

  const Point& parent(const History& history, Rng& rng) const {
    std::size_t winner = members_.size() - 1;
    for (int round = 0; round < settings_.tournament; ++round) winner = std::min(winner, rng.below(members_.size()));
    return history[members_[winner].number].point;
  }

  Genetic settings_;
  std::size_t population_;
  std::size_t offspring_;
  std::vector<Standing> members_;  // the survivors and this generation's children, best first
  std::size_t seen_ = 0;
};

template <class Use>
Genetic::State<Use> Genetic::start(const Problem& /*problem*/) const {
  detail::check_at_least("Genetic", "population", population, 2);
  detail::check_at_least("Genetic", "offspring", offspring.value_or(1), 1);
  detail::check_at_least("Genetic", "generations", generations.value_or(0), 0);
  detail::check_share("Genetic", "mutation_rate", mutation_rate);
  detail::check_share("Genetic", "crossover_rate", crossover_rate);
  detail::check_at_least("Genetic", "tournament", tournament, 1);
  detail::check_at_least("Genetic", "initial_trials", initial_trials, 0);
  return State<Use>(*this);
}

}  // namespace hone
