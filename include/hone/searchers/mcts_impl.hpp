// How `Mcts` proposes points.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <hone/searchers/common.hpp>
#include <hone/searchers/failing_options.hpp>
#include <hone/searchers/mcts.hpp>
#include <hone/support/order.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/density_ratio.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/ranking.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {
namespace detail {

class MctsSearch {
 public:
  MctsSearch(const Mcts& settings, const Schema& schema) : settings_(settings), schema_(&schema), failing_(schema) {}

  Proposal propose(const History& history, Rng& rng) {
    check_one_objective("Mcts", history);
    for (; seen_ < history.finished().size(); ++seen_) back_up(history);
    Descent descent{.history = history,
                    .rng = rng,
                    .decided = Point(schema_->size()),
                    .avoided = failing_.draw_avoided(history, rng)};
    for (const std::size_t number : history.pending()) {
      for (const std::size_t node : path(history[number].point).nodes) ++descent.running[node];
    }
    if (settings_.rollouts > 1) {
      table_.update(history);
      leaders_.update(history);
      if (const auto good = leaders_.good(good_quantile); !good.empty()) descent.model.emplace(history, table_, good);
    }
    return descend(0, 0, descent);
  }

 private:
  struct Node {
    double visits = 0;
    double rewards = 0;
    std::map<std::uint64_t, std::size_t> children{};
  };

  struct Path {
    std::vector<std::size_t> nodes;
    std::optional<std::uint64_t> missing_child;  // of the last node
  };

  // The state of one walk from the root to a proposal.
  struct Descent {
    const History& history;
    Rng& rng;
    Point decided;  // a value in each part that was chosen on the way down
    AvoidedOptions avoided;
    std::map<std::size_t, double> running{};  // trials, by node
    std::optional<DensityRatio> model{};
    int dead_ends = 0;
  };

  static constexpr std::size_t rivals = 100;     // the earlier trials against which one earns its reward
  static constexpr double good_quantile = 0.15;  // for the model that picks a rollout
  static constexpr int most_dead_ends = 16;

  // Whether its children are parts of its range, and not single values.
  bool is_cut(const Dimension& dimension) const {
    return !dimension.categorical() && dimension.levels() > settings_.branching;
  }

  std::uint64_t part_of(const Dimension& dimension, Coordinate at) const {
    if (!is_cut(dimension)) return at.level();
    return to_size(std::min(dimension.to_unit(at) * settings_.branching, settings_.branching - 1.0));
  }

  Coordinate draw_in(const Dimension& dimension, std::uint64_t part, Rng& rng) const {
    if (!is_cut(dimension)) return Coordinate::at_level(part);
    return dimension.from_unit((to_double(part) + rng.uniform()) / settings_.branching);
  }

  // The first dimension from `d` on that needs deciding, or the schema's size.
  std::size_t next_decision(const Point& point, std::size_t d) const {
    while (d < schema_->size() && !schema_->active(point, d)) ++d;
    return d;
  }

  // The nodes through which a point passes, from the root.
  Path path(const Point& point) const {
    Path found{{0}, {}};
    for (std::size_t d = next_decision(point, 0); d < schema_->size(); d = next_decision(point, d + 1)) {
      const auto& children = nodes_[found.nodes.back()].children;
      const std::uint64_t part = part_of((*schema_)[d], point[d]);
      const auto child = children.find(part);
      if (child == children.end()) return {std::move(found.nodes), part};
      found.nodes.push_back(child->second);
    }
    return found;
  }

  // From the share of the trials before it that this one beats, so that neither scale nor direction matters.
  double reward(const History& history) const {
    const auto standing = [&](std::size_t i) { return history.standing(history[history.finished()[i]]); };
    const Standing own = standing(seen_);
    if (own.tier == Standing::Tier::failed) return 0;
    const std::size_t count = std::min(seen_, rivals);
    double wins = 0.5;
    for (std::size_t i = seen_ - count; i < seen_; ++i) {
      const Standing rival = standing(i);
      wins += tied(history, own, rival) ? 0.5 : own < rival ? 1 : 0;
    }
    return std::pow(wins / to_double(count + 1), 2);  // a few very good trials outweigh many fair ones
  }

  // Each finished trial adds a node where it leaves the tree.
  void back_up(const History& history) {
    Path taken = path(history[history.finished()[seen_]].point);
    if (taken.missing_child) {
      nodes_[taken.nodes.back()].children.emplace(*taken.missing_child, nodes_.size());
      taken.nodes.push_back(nodes_.size());
      nodes_.emplace_back();
    }
    const double earned = reward(history);
    for (const std::size_t node : taken.nodes) {
      nodes_[node].visits += 1;
      nodes_[node].rewards += earned;
    }
  }

  // UCT (Kocsis and Szepesvári 2006). A running trial is a virtual loss: a visit without a reward, which spreads a
  // batch out.
  double upper_bound(const Node& parent, std::uint64_t part, const Descent& descent) const {
    const auto child = parent.children.find(part);
    if (child == parent.children.end()) return huge;
    const auto running = descent.running.find(child->second);
    const double visits = nodes_[child->second].visits + (running == descent.running.end() ? 0 : running->second);
    return nodes_[child->second].rewards / visits + settings_.exploration * std::sqrt(std::log(parent.visits) / visits);
  }

  // Backs out of a part whose points are all tried or ruled out, and takes the next best.
  Proposal descend(std::size_t node, std::size_t from, Descent& descent) const {
    const std::size_t d = next_decision(descent.decided, from);
    if (d == schema_->size()) return roll_out(d, descent);
    const Dimension& dimension = (*schema_)[d];
    std::vector<Coordinate> values(is_cut(dimension) ? to_size(settings_.branching) : dimension.last_level() + 1);
    for (std::size_t part = 0; part < values.size(); ++part) values[part] = draw_in(dimension, part, descent.rng);
    descent.rng.shuffle(values);
    const Node& parent = nodes_[node];
    const auto negated_bound = [&](std::size_t i) {
      const std::uint64_t part = part_of(dimension, values[i]);
      return descent.avoided.contains(d, part) ? huge : -upper_bound(parent, part, descent);
    };
    for (const std::size_t i : order_by(values.size(), negated_bound)) {
      if (descent.dead_ends == most_dead_ends) break;
      descent.decided[d] = values[i];
      const auto child = parent.children.find(part_of(dimension, values[i]));
      Proposal found =
          child == parent.children.end() ? roll_out(d + 1, descent) : descend(child->second, d + 1, descent);
      if (found.point) return found;
    }
    return Proposal::any();
  }

  Proposal roll_out(std::size_t first_open, Descent& descent) const {
    const auto draw = [&](int /*refused*/ = 0) {
      Point point = schema_->build([&](std::size_t d) {
        const Dimension& dimension = (*schema_)[d];
        return d < first_open ? draw_in(dimension, part_of(dimension, descent.decided[d]), descent.rng)
                              : dimension.sample(descent.rng);
      });
      return descent.avoided.replaced_in(*schema_, std::move(point), descent.rng);
    };
    Proposal found =
        descent.model ? descent.model->best_of(settings_.rollouts, draw) : first_admitted(descent.history, draw);
    descent.dead_ends += found.point ? 0 : 1;
    return found;
  }

  Mcts settings_;
  const Schema* schema_;
  FailingOptions failing_;
  std::vector<Node> nodes_{Node{}};
  std::size_t seen_ = 0;
  UnitTable table_;
  Leaders leaders_{DensityRatio::most_good};
};

}  // namespace detail

HONE_INLINE AnySearcher::State Mcts::start(const Problem& problem) const {
  detail::check_at_least("Mcts", "branching", branching, 2);
  detail::check_at_least("Mcts", "exploration", exploration, 0);
  detail::check_at_least("Mcts", "rollouts", rollouts, 1);
  return detail::start_search<detail::MctsSearch>(*this, problem.schema);
}

HONE_INLINE Description Mcts::describe() const {
  return {"Mcts", {{"branching", branching}, {"exploration", exploration}, {"rollouts", rollouts}}};
}

}  // namespace hone
