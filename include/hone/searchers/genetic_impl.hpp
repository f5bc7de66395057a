// How `Genetic` proposes points.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/failing_options.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/ranking.hpp>

namespace hone {
namespace detail {

class GeneticSearch {
 public:
  GeneticSearch(const Genetic& settings, const Schema& schema)
      : settings_(settings),
        population_(to_size(settings.population)),
        offspring_(to_size(settings.offspring.value_or(settings.population))),
        failing_(schema) {}

  Proposal propose(const History& history, Rng& rng) {
    if (settings_.generations && history.counted() >= population_ + to_size(*settings_.generations) * offspring_) {
      return Proposal::finished(StopReason::max_trials);
    }
    if (std::cmp_less(history.finished().size(), std::max(1, settings_.initial_trials))) return Proposal::any();
    update(history);
    if (tied(history, members_.front(), members_.back())) return Proposal::any();  // nothing to select for
    const AvoidedOptions avoided = failing_.draw_avoided(history, rng);
    return first_admitted(
        history, [&](int refused) { return avoided.replaced_in(history.schema(), breed(history, refused, rng), rng); });
  }

 private:
  static constexpr double widest_step = 0.4;  // as a share of the range
  static constexpr double step_skew = 1.5;

  // A mutation changes one parameter, and on average so many more.
  static constexpr double extra_mutations = 0.25;
  static constexpr double extra_per_refusal = 0.1;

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

  Point breed(const History& history, int refused, Rng& rng) const {
    const Schema& schema = history.schema();
    Point child = parent(history, rng);
    if (rng.chance(settings_.crossover_rate)) child = crossover(schema, child, parent(history, rng), rng);
    if (!rng.chance(settings_.mutation_rate) && history.times_tried(child) == 0) return child;
    // Mostly bold steps, with some of every smaller size, so that no setting has to fit the problem's scale.
    const double width = widest_step * std::pow(1 - rng.uniform(), step_skew);
    return mutate(schema, std::move(child), width, rng, extra_mutations + extra_per_refusal * refused);
  }

  // Tournament selection.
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
  FailingOptions failing_;
};

}  // namespace detail

HONE_INLINE AnySearcher::State Genetic::start(const Problem& problem) const {
  detail::check_at_least("Genetic", "population", population, 2);
  detail::check_at_least("Genetic", "offspring", offspring.value_or(1), 1);
  detail::check_at_least("Genetic", "generations", generations.value_or(0), 0);
  detail::check_share("Genetic", "mutation_rate", mutation_rate);
  detail::check_share("Genetic", "crossover_rate", crossover_rate);
  detail::check_at_least("Genetic", "tournament", tournament, 1);
  detail::check_at_least("Genetic", "initial_trials", initial_trials, 0);
  return detail::start_search<detail::GeneticSearch>(*this, problem.schema);
}

HONE_INLINE Description Genetic::describe() const {
  return {"Genetic",
          {{"population", population},
           {"offspring", offspring.value_or(0)},
           {"mutation_rate", mutation_rate},
           {"crossover_rate", crossover_rate},
           {"tournament", tournament},
           {"ageing", ageing},
           {"initial_trials", initial_trials}}};
}

}  // namespace hone
