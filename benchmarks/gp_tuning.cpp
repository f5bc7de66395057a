// gp_tuning EVALUATIONS SEEDS TRIALS: fits the constants of the search by Gaussian process, for
// benchmarks/gp_tuning.py.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <hone/models/xgboost.hpp>
#include <hone/searchers/cma_es.hpp>
#include <hone/searchers/gp.hpp>
#include <hone/searchers/random.hpp>
#include <hone/study/study.hpp>

#include "support/problems.hpp"

namespace {

using hone::detail::GpTuning;
using hone::detail::to_double;
using Names = std::vector<std::string>;

const Names fitting_problems{"levy", "valley", "4 of 30", "failing", "svm", "forest"};
const Names held_out_problems{"griewank", "rastrigin", "4 of 100", "xgboost"};

// A logarithm is searched within ±1 of its default, and any other constant from half to twice its default.
struct Constant {
  const char* name;
  double* value;
  bool is_logarithm;

  void move_by(double offset) const { *value = is_logarithm ? *value + offset : *value * std::exp2(offset); }
};

std::vector<Constant> constants_of(GpTuning& tuning) {
#define PLAIN(field) \
  Constant { #field, &tuning.field, false }
#define LOGARITHM(field) \
  Constant { #field, &tuning.field, true }
#define PRIOR(field) LOGARITHM(hyperprior.field.mean), PLAIN(hyperprior.field.deviation)
  // clang-format off
  const std::array constants{
      PLAIN(design_width), PLAIN(design_growth), PLAIN(warp_stretch), PLAIN(warp_power), PLAIN(noise_growth),
      PLAIN(prior_mean), PLAIN(prior_mean_deviation),
      PRIOR(length_scale), PRIOR(choice_length_scale), PRIOR(effect), PRIOR(choice_effect), PRIOR(effect_scale),
      PRIOR(signal), PRIOR(noise), PRIOR(uneven_noise), PLAIN(hyperprior.sparsity),
      PLAIN(noise_margin), PLAIN(maturity_power), PLAIN(deviation_scale), PLAIN(deviation_decay),
      PLAIN(exploration_bonus), PLAIN(option_penalty), PLAIN(distance_penalty), PLAIN(locality_growth),
      PLAIN(locality_release), PLAIN(boundary_penalty),
      LOGARITHM(least_log_step), LOGARITHM(most_log_step), LOGARITHM(least_log_refinement),
      LOGARITHM(most_log_refinement), PLAIN(refinement_decay)};
  // clang-format on
#undef PRIOR
#undef LOGARITHM
#undef PLAIN
  constexpr std::size_t unused = 5;  // no problem here has several objectives, constraints or an earlier study
  static_assert((constants.size() + unused) * sizeof(double) == sizeof(GpTuning), "list each constant of GpTuning");
  return {constants.begin(), constants.end()};
}

// The defaults, each moved by the parameter that is named after its position.
GpTuning tuning_at(const hone::Params& offsets) {
  GpTuning tuning;
  std::size_t i = 0;
  for (const Constant& constant : constants_of(tuning)) constant.move_by(offsets.get<double>(std::to_string(i++)));
  return tuning;
}

struct TunedGp {
  GpTuning tuning;

  hone::AnySearcher::State start(const hone::Problem& problem) const {
    hone::detail::GpPlan plan = hone::detail::plan_of(hone::Gp{});
    plan.tuning = tuning;
    return hone::detail::start_gp_search(plan, problem);
  }
};

// One problem under one seed, which also places the optimum of a textbook function.
class Task {
 public:
  Task(const std::string& name, std::uint64_t seed, int trials)
      : problem_(bench::problem_named(name, seed)), seed_(seed), trials_(trials) {
    std::vector<double> chance = losses(hone::Random{}, 100);
    std::ranges::sort(chance);
    decile_ = chance[chance.size() / 10];
    if (!problem_.optimum)
      problem_.optimum = std::min(chance.front(), std::ranges::min(losses(hone::Gp{}, 3 * trials)));
  }

  // Regret is as in docs/auto.md. This is the mean of its logarithm over the search, from the tenth trial on.
  double log_regret(const GpTuning& tuning) const {
    constexpr std::size_t first_counted = 9;
    const std::vector<double> found = losses(TunedGp{tuning}, trials_);
    const double unit = std::max(decile_ - *problem_.optimum, 1e-12);
    double best = *problem_.optimum + 100 * unit;  // while every trial has failed
    double sum = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
      best = std::min(best, found[i]);
      if (i >= first_counted) sum += std::log(std::max(0.0, best - *problem_.optimum) / unit + 0.01);
    }
    return sum / to_double(found.size() - first_counted);
  }

 private:
  // Of each trial in turn. A failure is the worst possible.
  std::vector<double> losses(const hone::AnySearcher& searcher, int trials) const {
    hone::Study study(bench::space_of(problem_), searcher, {.max_trials = trials, .seed = seed_});
    std::vector<double> found;
    for (const auto& trial :
         study.run([&](const hone::Params& at) { return problem_.losses(bench::position_of(at))[0]; }))
      found.push_back(trial.succeeded() ? trial.value : std::numeric_limits<double>::max());
    return found;
  }

  bench::Problem problem_;
  std::uint64_t seed_;
  int trials_;
  double decile_;
};

std::vector<Task> tasks_of(const Names& problems, std::uint64_t first_seed, std::uint64_t seeds, int trials) {
  std::vector<Task> tasks;
  for (const std::string& name : problems) {
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds; ++seed) tasks.emplace_back(name, seed, trials);
  }
  return tasks;
}

std::vector<double> log_regrets(const std::vector<Task>& tasks, const GpTuning& tuning) {
  std::vector<double> each;
  each.reserve(tasks.size());
  for (const Task& task : tasks) each.push_back(task.log_regret(tuning));
  return each;
}

// By CMA-ES, whose first mean is the defaults. Every candidate gets the same tasks.
GpTuning fit(const std::vector<Task>& tasks, int evaluations) {
  GpTuning defaults;
  hone::Space<hone::Params> offsets;
  for (std::size_t i = 0; i < constants_of(defaults).size(); ++i)
    offsets.add(hone::param(std::to_string(i), hone::Real{-1, 1}));
  const auto mean_log_regret = [&](const hone::Params& at) {
    const std::vector<double> each = log_regrets(tasks, tuning_at(at));
    return std::accumulate(each.begin(), each.end(), 0.0) / to_double(each.size());
  };
  hone::Study study(offsets, hone::CmaEs{.sigma = 0.1}, {.max_trials = evaluations});
  return tuning_at(study.run(mean_log_regret).best().params);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::uint64_t seeds = std::stoul(argv[2]);
  const int trials = std::stoi(argv[3]);
  const std::vector<Task> fitting = tasks_of(fitting_problems, 0, seeds, trials);
  GpTuning defaults;
  GpTuning fitted = fit(fitting, std::stoi(argv[1]));

  nlohmann::ordered_json report;
  const std::vector<Constant> before = constants_of(defaults);
  const std::vector<Constant> after = constants_of(fitted);
  for (std::size_t i = 0; i < before.size(); ++i)
    report["constants"][before[i].name] = {*before[i].value, *after[i].value};
  const auto compare = [&](const char* label, const std::vector<Task>& tasks) {
    report["log_regrets"][label] = {log_regrets(tasks, defaults), log_regrets(tasks, fitted)};
  };
  compare("the fitting problems and seeds", fitting);
  compare("held-out seeds", tasks_of(fitting_problems, seeds, seeds, trials));
  compare("held-out problems", tasks_of(held_out_problems, seeds, seeds, trials));
  fmt::print("{}\n", report.dump());
}
