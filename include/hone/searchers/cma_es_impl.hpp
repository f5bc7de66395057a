// How `CmaEs` proposes points.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/searchers/cma_es.hpp>
#include <hone/searchers/common.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/adaptive_normal.hpp>

namespace hone {
namespace detail {

class CmaEsSearch {
 public:
  CmaEsSearch(const CmaEs& settings, const Problem& problem) : schema_(&problem.schema), sigma_(settings.sigma) {
    for (std::size_t d = 0; d < schema_->size(); ++d) {
      if (!(*schema_)[d].constant()) ((*schema_)[d].categorical() ? choices_ : numbers_).push_back(d);
    }
    const double count = std::max(1.0, to_double(numbers_.size() + choices_.size()));
    population_ = to_size(settings.population.value_or(4 + static_cast<int>(3 * std::log(count))));
    margin_ = settings.margin.value_or(0.5 / count);
    begin_run(Eigen::VectorXd::Constant(std::ssize(numbers_), 0.5));
  }

  Proposal propose(const History& history, Rng& rng) {
    check_one_objective("CmaEs", history);
    for (; seen_ < history.finished().size(); ++seen_) {
      generation_.push_back(history.standing(history[history.finished()[seen_]]));
      if (generation_.size() == population_) end_generation(history);
    }
    return first_admitted(history, [&](int refused) { return sample(to_double(refused) / most_refused_draws, rng); });
  }

 private:
  static constexpr std::size_t largest_doubled_population = 512;
  static constexpr double option_learning_rate = 0.7;
  static constexpr double most_widening = 3;

  // The generations without a new best after which a run has stalled.
  std::size_t patience() const { return 20 + 30 * numbers_.size() / population_; }

  void begin_run(Eigen::VectorXd mean) {
    normal_.emplace(std::move(mean), sigma_, population_);
    chances_.clear();
    for (const std::size_t d : choices_) {
      std::vector<double>& chances = chances_.emplace_back();
      for (std::size_t level = 0; level <= (*schema_)[d].last_level(); ++level) {
        const auto [from, to] = (*schema_)[d].cell(Coordinate::at_level(level));
        chances.push_back(to - from);
      }
    }
    run_best_.reset();
    idle_generations_ = 0;
    set_stretches();
  }

  // The margin (Hamano et al. 2022): an integer's deviation is stretched until its neighbours stay within reach.
  void set_stretches() {
    const double reach = -normal_quantile(margin_ / 2);
    stretches_.setOnes(std::ssize(numbers_));
    for (Eigen::Index i = 0; i < stretches_.size(); ++i) {
      const Dimension& dimension = (*schema_)[numbers_[to_size(i)]];
      if (!dimension.discrete()) continue;
      const auto [from, to] = dimension.cell(dimension.from_unit(normal_->mean()[i]));
      stretches_[i] = std::max(1.0, (to - from) / 2 / reach / normal_->deviation(i));
    }
  }

  // `boldness`, from 0 to 1, widens the draw after others were refused.
  Point sample(double boldness, Rng& rng) const {
    const Eigen::VectorXd units =
        normal_->mean() + (1 + most_widening * boldness) * stretches_.cwiseProduct(normal_->sample_offset(rng));
    Point point(schema_->size());
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      point[numbers_[i]] = (*schema_)[numbers_[i]].from_unit(reflect_unit(units[to_index(i)]));
    }
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      const Dimension& dimension = (*schema_)[choices_[i]];
      const bool afresh = rng.chance(margin_ * dimension.levels() / (dimension.levels() - 1) + boldness / 2);
      point[choices_[i]] = afresh ? dimension.sample(rng) : Coordinate::at_level(rng.weighted(chances_[i]));
    }
    schema_->complete(point, rng);
    return point;
  }

  void end_generation(const History& history) {
    Rng rng(~history.problem().seed, seen_);
    std::sort(generation_.begin(), generation_.end());
    const bool improved = !run_best_ || generation_.front() < *run_best_;
    if (improved) run_best_ = generation_.front();
    idle_generations_ = improved ? 0 : idle_generations_ + 1;
    adapt_chances(history);
    const bool sound = normal_->adapt(offsets(history, rng));
    generation_.clear();
    if (sound && idle_generations_ < patience()) return set_stretches();

    // A restart with a larger population, as in IPOP-CMA-ES (Auger and Hansen 2005).
    if (2 * population_ <= largest_doubled_population) population_ *= 2;
    Eigen::VectorXd mean(std::ssize(numbers_));
    for (double& unit : mean) unit = rng.uniform();
    begin_run(std::move(mean));
  }

  // An inactive number had no say in the result, so a fresh draw stands in for it.
  Eigen::MatrixXd offsets(const History& history, Rng& rng) const {
    Eigen::MatrixXd columns(std::ssize(numbers_), normal_->weights().size());
    for (Eigen::Index rank = 0; rank < columns.cols(); ++rank) {
      const Point& point = history[generation_[to_size(rank)].number].point;
      for (Eigen::Index i = 0; i < columns.rows(); ++i) {
        const std::size_t d = numbers_[to_size(i)];
        const double mean = normal_->mean()[i];
        const double unit = schema_->active(point, d) ? (*schema_)[d].to_unit(point[d])
                                                      : reflect_unit(mean + normal_->deviation(i) * rng.normal());
        columns(i, rank) = (unit - mean) / stretches_[i];
      }
    }
    return columns;
  }

  void adapt_chances(const History& history) {
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      for (Eigen::Index rank = normal_->weights().size(); rank-- > 0;) {
        const Point& point = history[generation_[to_size(rank)].number].point;
        if (!schema_->active(point, choices_[i])) continue;
        const double share = option_learning_rate * normal_->weights()[rank];
        for (double& chance : chances_[i]) chance *= 1 - share;
        chances_[i][point[choices_[i]].level()] += share;
      }
    }
  }

  const Schema* schema_;
  double sigma_;
  double margin_ = 0;
  std::size_t population_ = 0;
  std::vector<std::size_t> numbers_;  // the dimensions that the normal covers
  std::vector<std::size_t> choices_;  // and those that `chances_` does

  std::optional<AdaptiveNormal> normal_;
  Eigen::VectorXd stretches_;
  std::vector<std::vector<double>> chances_;
  std::vector<Standing> generation_;
  std::optional<Standing> run_best_;
  std::size_t idle_generations_ = 0;
  std::size_t seen_ = 0;
};

}  // namespace detail

HONE_INLINE AnySearcher::State CmaEs::start(const Problem& problem) const {
  detail::check_at_least("CmaEs", "population", population.value_or(2), 2);
  detail::check_between("CmaEs", "sigma", sigma, 0, 1);
  detail::check_between("CmaEs", "margin", margin.value_or(0.5), 0, 1);
  return detail::start_search<detail::CmaEsSearch>(*this, problem);
}

HONE_INLINE Description CmaEs::describe() const {
  return {"CmaEs", {{"population", population.value_or(0)}, {"sigma", sigma}, {"margin", margin.value_or(0)}}};
}

}  // namespace hone
