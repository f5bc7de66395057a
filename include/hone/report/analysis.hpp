#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/error.hpp>
#include <hone/core/on_use.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/study/trials.hpp>
#include <hone/surrogates/ranking.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {

struct Importance {
  std::string path;
  double share;
};

// The mean score with a parameter held at a value.
struct Dependence {
  Value at;
  double value;
};

// How the score depends on the parameters, according to a random forest fitted to the complete trials.
// Averages are over the space's priors and its `where`, and not over where the searcher happened to look.
class Analysis {
 public:
  // The trials must outlive it.
  template <class = OnUse>
  explicit Analysis(const Results& trials, std::size_t objective = 0)
      : problem_(&trials.history().problem()), schema_(&trials.schema()) {
    const std::vector<const Record*> sample = complete_trials(trials.history());
    detail::require(sample.size() >= 2 && schema_->size() > 0,
                    "an analysis needs a parameter and 2 complete trials, but has {} and {}", schema_->size(),
                    sample.size());
    detail::require(objective < trials.history().objectives(), "there is no objective {}: the study has {}", objective,
                    trials.history().objectives());
    grow(sample, objective, trials.history().problem().directions.sign(objective));
    Rng rng(1);
    for (int draw = 0; draw < 100'000 && backdrop_.size() < 512; ++draw) {
      Point latent(schema_->size());
      for (std::size_t d = 0; d < latent.size(); ++d) latent[d] = (*schema_)[d].sample(rng);
      if (problem_->allows(realised(latent))) backdrop_.push_back(std::move(latent));
    }
    detail::require(!backdrop_.empty(), "an analysis needs random points, but none passes the space's `where`");
  }

  explicit Analysis(const Results&&, std::size_t = 0) = delete;

  // Sobol's total effects, scaled to sum to 1, largest first: how much the score changes when just that parameter is
  // drawn again. A conditional one counts only as often as it is active, and its parent gets the credit for switching.
  template <class = OnUse>
  std::vector<Importance> importance() const {
    std::vector<double> effects(schema_->size());
    std::vector<double> draws(schema_->size());
    Rng rng(2);
    for (Point latent : backdrop_) {
      const Point point = realised(latent);
      const double here = predict(point);
      for (std::size_t d = 0; d < effects.size(); ++d) {
        for (int repeat = 0; repeat < (effects.size() < 20 ? 4 : 1); ++repeat) {
          const Coordinate kept = std::exchange(latent[d], (*schema_)[d].sample(rng));
          const Point moved = realised(latent);
          latent[d] = kept;
          if (!problem_->allows(moved)) continue;
          draws[d] += 1;
          if (moved != point) effects[d] += detail::square(predict(moved) - here);
        }
      }
    }
    double total = 0;
    for (std::size_t d = 0; d < effects.size(); ++d) total += effects[d] /= std::max(draws[d], 1.0);
    std::vector<Importance> shares;
    for (const std::size_t d : detail::order_by(effects.size(), [&](std::size_t i) { return -effects[i]; })) {
      shares.push_back({(*schema_)[d].path, total > 0 ? effects[d] / total : 0});
    }
    return shares;
  }

  // At each level of the parameter, or at `resolution` values along it. Its parents are held so that it is active.
  template <class = OnUse>
  std::vector<Dependence> partial_dependence(std::string_view path, std::size_t resolution = 20) const {
    const std::size_t d = schema_->index_of(path);
    std::vector<Dependence> curve;
    for (const Coordinate at : ticks(d, resolution)) {
      if (const auto mean = mean_with({{d, at}}, backdrop_.size())) curve.push_back({(*schema_)[d].value(at), *mean});
    }
    return curve;
  }

  // Every level, or `resolution` values from end to end.
  template <class = OnUse>
  std::vector<Coordinate> ticks(std::size_t d, std::size_t resolution) const {
    detail::require(resolution >= 2, "resolution is {}, but must be at least 2", resolution);
    const Dimension& dimension = (*schema_)[d];
    const bool every = dimension.categorical() || dimension.levels() <= detail::to_double(resolution);
    const auto* range = std::get_if<RealRange>(&dimension.range());
    const double margin = range != nullptr && range->bell ? 0.01 : 0;
    std::vector<Coordinate> all;
    for (std::uint64_t i = 0; i < (every ? dimension.last_level() + 1 : resolution); ++i) {
      const Coordinate at = every ? Coordinate::at_level(i)
                                  : dimension.from_unit(margin + (1 - 2 * margin) * detail::to_double(i) /
                                                                     detail::to_double(resolution - 1));
      if (all.empty() || all.back() != at) all.push_back(at);
    }
    return all;
  }

  // The mean score over `samples` points with some dimensions held. Empty if they cannot all be active and allowed.
  template <class = OnUse>
  std::optional<double> mean_with(const std::vector<std::pair<std::size_t, Coordinate>>& held,
                                  std::size_t samples) const {
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < std::min(samples, backdrop_.size()); ++i) {
      Point latent = backdrop_[i];
      for (const auto& [d, at] : held) activate(latent, d, i);
      for (const auto& [d, at] : held) latent[d] = at;
      const Point point = realised(latent);
      if (!std::ranges::all_of(held, [&](const auto& each) { return schema_->active(point, each.first); }) ||
          !problem_->allows(point))
        continue;
      sum += predict(point);
      count += 1;
    }
    return count > 0 ? std::optional(scale_ * (sum / count)) : std::nullopt;
  }

 private:
  static constexpr std::size_t most_trials = 4000;

  // The opening trials are the most spread out, so all of those are kept, and of the rest an even share.
  template <class = OnUse>
  static std::vector<const Record*> complete_trials(const History& history) {
    std::vector<const Record*> sample;
    const std::size_t stride = history.size() <= most_trials ? 1 : history.size() / (most_trials / 2);
    std::size_t seen = 0;
    for (std::size_t number = 0; number < history.size(); ++number) {
      if (history[number].state != TrialState::complete) continue;
      if (seen < most_trials / 2 || seen % stride == 0) sample.push_back(&history[number]);
      ++seen;
    }
    return sample;
  }

  // The worst 1% are capped, or one diverged trial would be all that the variance is about.
  template <class = OnUse>
  void grow(const std::vector<const Record*>& sample, std::size_t objective, double sign) {
    std::vector<double> losses(sample.size());
    std::ranges::transform(sample, losses.begin(),
                           [&](const Record* trial) { return sign * trial->values[objective]; });
    std::vector<double> sorted = losses;
    std::ranges::sort(sorted);
    const double cap = sorted[sorted.size() - 1 - (sorted.size() + 80) / 100];
    scale_ = std::max({std::abs(sorted.front()), std::abs(cap), 1e-300});

    Eigen::MatrixXd x(std::ssize(sample), std::ssize(*schema_));
    Eigen::VectorXd y(x.rows());
    for (Eigen::Index i = 0; i < x.rows(); ++i) {
      const std::vector<float> row = unit_row(*schema_, sample[detail::to_size(i)]->point);
      for (Eigen::Index d = 0; d < x.cols(); ++d) x(i, d) = row[detail::to_size(d)];
      y[i] = sign * std::min(losses[detail::to_size(i)], cap) / scale_;
    }
    const TreeBuilder builder(x, y);
    Rng rng;
    for (int tree = 0; tree < 32; ++tree) trees_.push_back(builder.grow(rng, bootstrap_counts(x.rows(), rng)));
  }

  double predict(const Point& point) const {
    const std::vector<float> row = unit_row(*schema_, point);
    double sum = 0;
    for (const Tree& tree : trees_) sum += tree.mean_at(row);
    return sum / detail::to_double(trees_.size());
  }

  // A latent point has a value in every dimension, ready for when that becomes active.
  Point realised(const Point& latent) const {
    return schema_->build([&](std::size_t d) { return latent[d]; });
  }

  void activate(Point& latent, std::size_t d, std::size_t turn) const {
    for (; (*schema_)[d].condition; d = (*schema_)[d].condition->parent) {
      const Condition& condition = *(*schema_)[d].condition;
      if (!condition.holds(latent.data()))
        latent[condition.parent] = Coordinate::at_level(condition.levels[turn % condition.levels.size()]);
    }
  }

  const Problem* problem_;
  const Schema* schema_;
  std::vector<Tree> trees_;
  double scale_ = 1;
  std::vector<Point> backdrop_;  // latent points
};

template <class = OnUse>
std::vector<Importance> importance(const Results& trials, std::size_t objective = 0) {
  return Analysis(trials, objective).importance();
}

}  // namespace hone
