// features_searchers FEATURE TRIALS
#include <string>

#include <hone/executors/threads.hpp>
#include <hone/pruners.hpp>
#include <hone/searchers.hpp>
#include <hone/study/study.hpp>

#include "support/features/mixed_space.hpp"
#include "support/features/stopwatch.hpp"

namespace {

using bench::Settings;
using bench::Stopwatch;
using hone::detail::to_double;

double complete_share(const hone::Results& results, int trials) {
  return to_double(results.count(hone::TrialState::complete)) / trials;
}

template <class Objective = double (*)(const Settings&)>
auto searching(const hone::AnySearcher& searcher, Objective objective = bench::loss, const hone::Options& base = {}) {
  return [=](int trials, Stopwatch& timed) {
    hone::Options options = base;
    options.max_trials = trials;
    return complete_share(
        timed("", [&] { return hone::Study(bench::mixed_space(), searcher, options).run(objective); }), trials);
  };
}

double ask_and_tell(int trials, Stopwatch& timed) {
  return timed("", [&] {
    hone::Study study(bench::mixed_space(), hone::Random{}, {.max_trials = trials});
    while (const auto trial = study.ask()) study.tell(*trial, bench::loss(trial->params));
    return complete_share(study.trials(), trials);
  });
}

double search_with_conditions(int trials, Stopwatch& timed) {
  const hone::Space space{hone::param("first", hone::Optional{bench::mixed_space()}),
                          hone::param("second", hone::Optional{bench::mixed_space()})};
  const auto loss = [](const hone::Params& params) {
    return params.get<bool>("first.enabled") ? params.get<double>("first.dropout") : 0.5;
  };
  return complete_share(timed("", [&] { return hone::Study(space, hone::Tpe{}, {.max_trials = trials}).run(loss); }),
                        trials);
}

constexpr int epochs = 27;

double train(const Settings& settings, hone::TrialContext& context) {
  const double last = bench::loss(settings);
  for (int epoch = 1; epoch <= epochs && !context.stop_requested(); ++epoch) {
    context.report(epoch, last + std::sin(epoch * settings.width) / epoch);
  }
  return last;
}

// The check is the share of the trials that are pruned.
auto pruning(const hone::AnyPruner& pruner) {
  return [search = searching(hone::Random{}, train, {.pruner = pruner})](int trials, Stopwatch& timed) {
    return 1 - search(trials, timed);
  };
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const bench::Features<int> features{
      {"Grid", searching(hone::Grid{.resolution = 2})},
      {"Random", searching(hone::Random{})},
      {"Sobol", searching(hone::Sobol{})},
      {"Anneal", searching(hone::Anneal{})},
      {"CmaEs", searching(hone::CmaEs{})},
      {"CoordinateDescent", searching(hone::CoordinateDescent{})},
      {"Genetic", searching(hone::Genetic{})},
      {"Mcts", searching(hone::Mcts{})},
      {"Tpe", searching(hone::Tpe{})},
      {"AdaptiveTpe", searching(hone::AdaptiveTpe{})},
      {"Smac", searching(hone::Smac{})},
      {"Gp", searching(hone::Gp{})},
      {"Auto", searching(hone::Auto{})},
      {"Genetic with two objectives", searching(hone::Genetic{}, bench::loss_and_size)},
      {"Tpe with two objectives", searching(hone::Tpe{}, bench::loss_and_size)},
      {"Gp with two objectives", searching(hone::Gp{}, bench::loss_and_size)},
      {"Tpe with conditions", search_with_conditions},
      {"ask and tell", ask_and_tell},
      {"Threads", searching(hone::Random{}, bench::loss, {.executor = hone::Threads{2}})},
      {"MedianPruner", pruning(hone::MedianPruner{})},
      {"SuccessiveHalving", pruning(hone::SuccessiveHalving{})},
      {"Hyperband", pruning(hone::Hyperband{.max_steps = epochs})},
      {"Patience", pruning(hone::Patience{.reports = 5})},
      {"Racing", pruning(hone::Racing{})},
  };
  bench::run_feature(features, argv[1], std::stoi(argv[2]));
}
