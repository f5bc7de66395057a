// A whole study, drawn from a seed: every feature is on or off by chance.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <hone/executors/processes.hpp>
#include <hone/executors/threads.hpp>
#include <hone/pruners.hpp>
#include <hone/searchers.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

namespace study_crossings {

struct Setting {
  int width = 1;
  int kind = 0;
  double rate = 0.5;  // searched unless kind is 0

  friend auto operator<=>(const Setting&, const Setting&) = default;
};

using Trial = hone::Trial<Setting>;
using Trials = hone::Trials<Setting>;

enum class Workers : std::uint8_t { serial, batches, threads, processes };
enum class Measured : std::uint8_t { never, first, last, last_if_finished };
enum class Failure : std::uint8_t { none, throws_at_once, throws_midway, diverges, by_chance };
enum class Curves : std::uint8_t { parallel, own_strides, crossing };

struct Case {
  explicit Case(std::uint64_t from) : seed(from), rng(from, 7) {}

  std::uint64_t seed;
  hone::Rng rng;

  template <class Enum>
  Enum pick(Enum last) {
    return static_cast<Enum>(rng.up_to(static_cast<std::uint64_t>(last)));
  }

  std::size_t searcher_index = rng.chance(0.2) ? 0 : rng.below(13);
  std::size_t objectives = rng.chance(0.25) ? 2 : 1;
  std::size_t pruner_index = rng.chance(objectives == 1 ? 0.8 : 0.1) ? 1 + rng.below(6) : 0;
  Workers workers = rng.chance(0.5) ? Workers::serial : pick(Workers::processes);
  std::vector<double> signs{rng.chance(0.5) ? 1.0 : -1.0, rng.chance(0.5) ? 1.0 : -1.0};
  Measured measured = pick(Measured::last_if_finished);
  Failure failure = rng.chance(0.4) ? Failure::none : pick(Failure::by_chance);
  Curves curves = pick(Curves::crossing);
  bool asks_after_reporting = rng.chance(0.5);
  bool repeats = rng.chance(0.35);
  bool noisy = repeats && rng.chance(0.6);
  bool has_rule = rng.chance(0.4);
  int widest_allowed = 6;
  std::size_t starts = rng.chance(0.4) ? 1 + rng.below(3) : 0;
  std::int64_t budget = 12 + hone::detail::to_index(rng.below(24));
  bool continuous = rng.chance(0.5);
  double centre = rng.uniform();

  bool is_grid() const { return searcher_index == 0; }
  bool is_reproducible() const { return workers == Workers::serial || workers == Workers::batches; }
  bool depends_on_trial_seeds() const { return noisy || failure == Failure::by_chance; }
  bool is_refused() const { return objectives > 1 && (pruner_index > 0 || searcher_index >= 10); }

  hone::AnySearcher searcher() const {
    const std::vector<hone::AnySearcher> all{hone::Grid{.resolution = 3, .passes = repeats ? 3 : 1},
                                             hone::Random{},
                                             hone::Sobol{},
                                             hone::Tpe{},
                                             hone::AdaptiveTpe{},
                                             hone::Anneal{},
                                             hone::Genetic{.population = 6},
                                             hone::Smac{.trees = 3},
                                             hone::Gp{},
                                             hone::Auto{},
                                             hone::CmaEs{},
                                             hone::CoordinateDescent{},
                                             hone::Mcts{}};
    return all[searcher_index];
  }

  hone::AnyPruner pruner() const {
    const std::vector<hone::AnyPruner> all{
        {},
        hone::MedianPruner{.min_trials = 2},
        hone::SuccessiveHalving{},
        hone::Hyperband{},
        hone::Patience{.reports = 2, .min_delta = 0.2},
        hone::Patience{.reports = 1, .min_delta = 0.2, .pruner = hone::MedianPruner{}},
        hone::Racing{}};
    return all[pruner_index];
  }

  bool allows(const Setting& s) const { return s.width <= widest_allowed && !(has_rule && s.width + s.kind == 4); }
  bool is_feasible(const Setting& s) const { return measured == Measured::never || s.width <= 4; }

  hone::Space<Setting> space() const {
    const auto rates = continuous ? hone::Real{0, 1} : hone::Real{0, 1}.step(0.5);
    const hone::Space whole{hone::param("width", &Setting::width, hone::Int{1, 6}),
                            hone::param("kind", &Setting::kind, hone::Choice{0, 1, 2}),
                            hone::param("rate", &Setting::rate, rates).when("kind", 1, 2)};
    return has_rule || widest_allowed < 6 ? whole.where([copy = *this](const Setting& s) { return copy.allows(s); })
                                          : whole;
  }

  // Wider is better, so the constraint and the rule bite where the best trials are.
  double loss(const Setting& s, std::uint64_t trial_seed, std::size_t objective = 0) const {
    if (objective == 1) return s.width + s.rate;
    const double noise = noisy ? 0.3 * hone::Rng(trial_seed).uniform() : 0;
    return 1.0 / s.width + hone::detail::square(s.rate - centre) + 0.013 * s.kind + noise;
  }

  std::vector<double> values(const Setting& s, std::uint64_t trial_seed) const {
    std::vector<double> all(objectives);
    for (std::size_t k = 0; k < objectives; ++k) all[k] = signs[k] * loss(s, trial_seed, k);
    return all;
  }

  // Straight where strides differ, so that reading between two reports is exact.
  std::vector<hone::Report> curve(const Setting& s, std::uint64_t trial_seed) const {
    const int stride = curves == Curves::own_strides ? 1 + (s.width + s.kind) % 4 : 1;
    std::vector<hone::Report> reports;
    for (int step = stride; step <= 14; step += stride) {
      const double gap = curves == Curves::own_strides ? (14 - step) / 14.0
                         : curves == Curves::crossing  ? (s.kind + 0.3 * s.width) * (1.0 / step - 1.0 / 14)
                                                       : 1.0 / std::min(step, 9);
      reports.push_back({step, signs[0] * (loss(s, trial_seed) + gap)});
    }
    return reports;
  }

  bool fails(const Setting& s, std::uint64_t trial_seed) const {
    return failure == Failure::by_chance ? trial_seed % 4 == 0 : failure != Failure::none && s.kind == 1 && s.width > 2;
  }

  // All are allowed, and the first has a known score.
  std::vector<Setting> starting_settings() const {
    std::vector<Setting> all{{1, 1, 0.5}, {2, 0, 0.5}, {3, 2, 1}};
    all.resize(starts);
    return all;
  }

  hone::Options options() const {
    hone::Options options{.seed = seed, .repeats = repeats, .pruner = pruner()};
    std::vector<hone::Direction> directions(objectives);
    for (std::size_t k = 0; k < objectives; ++k)
      directions[k] = signs[k] > 0 ? hone::Direction::minimize : hone::Direction::maximize;
    options.direction = directions;
    if (!is_grid()) options.max_trials = budget;
    for (const Setting& start : starting_settings())
      options.start.push_back(options.start.empty() ? hone::known(start, values(start, 0)) : start);
    if (workers == Workers::batches) options.executor = hone::Threads{.workers = 2, .batch = 3};
    if (workers == Workers::threads) options.executor = hone::Threads{.workers = 3};
    if (workers == Workers::processes) options.executor = hone::Processes{.workers = 2};
    return options;
  }
};

// The objective of a case. It trains step by step, and may keep checkpoints.
class Training {
 public:
  explicit Training(const Case& drawn) : case_(&drawn) {}

  bool keeps_checkpoints = false;
  bool has_a_bug = false;
  std::function<void()> on_step = [] {};

  std::vector<double> operator()(const Setting& setting, hone::TrialContext& trial) {
    if (has_a_bug) throw std::runtime_error("cannot open the data");
    const auto measure = [&] { trial.constrain("width", setting.width, 4); };
    const bool fails = case_->fails(setting, trial.seed());
    if (fails && case_->failure == Failure::throws_at_once) throw std::runtime_error("out of memory");
    const std::vector<hone::Report> curve = case_->curve(setting, trial.seed());
    std::size_t done = checkpoint(trial.number());
    if (done == 0) trial.set("seed", trial.seed());
    if (done == 0 && case_->measured == Measured::first) measure();
    bool stopped = false;
    while (done < curve.size() && !stopped && (case_->asks_after_reporting || !trial.stop_requested())) {
      const bool broken = fails && done >= 2;
      if (broken && case_->failure != Failure::diverges) throw std::runtime_error("crashed");
      trial.report(curve[done].step, broken ? hone::not_a_number : curve[done].value);
      save(trial.number(), ++done);
      on_step();
      stopped = case_->asks_after_reporting && trial.stop_requested();
    }
    if (fails) return std::vector(case_->objectives, hone::not_a_number);
    if (case_->measured == Measured::last || (case_->measured == Measured::last_if_finished && done == curve.size()))
      measure();
    return case_->values(setting, trial.seed());
  }

 private:
  std::size_t checkpoint(std::size_t number) {
    const std::scoped_lock lock(mutex_);
    return keeps_checkpoints ? checkpoints_[number] : 0;
  }

  void save(std::size_t number, std::size_t done) {
    const std::scoped_lock lock(mutex_);
    checkpoints_[number] = done;
  }

  const Case* case_;
  std::mutex mutex_;
  std::map<std::size_t, std::size_t> checkpoints_;
};

}  // namespace study_crossings
