// files FOLDER        writes pages and Optuna journals there, each with the same trials as CSV
// files FOLDER STUDY  prints that study of FOLDER/theirs.log as CSV
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>

#include <hone/pruners/median.hpp>
#include <hone/report.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>

#include "support/rich_study.hpp"

namespace {

using hone::Direction;
using hone::param;
using hone::Params;
using hone::TrialContext;

hone::Results hostile_pair() {
  const std::string markup = R"(</script><img src=x onerror="document.title='run'"><!--)";
  const hone::Space space{param(markup, hone::Choice{markup, "plain"}), param("n", hone::Int{1, 1000}.log())};
  hone::Study pair{space, hone::Random{}, {.direction = {Direction::minimize, Direction::maximize}, .max_trials = 41}};
  while (const auto trial = pair.ask()) {
    const auto n = trial->params.get<double>("n");
    pair.context(*trial).set(markup, markup);
    if (trial->number == 3) pair.fail(*trial, markup + "\xff");
    if (trial->number != 3 && trial->number != 40)
      pair.tell(*trial, std::pair(n, n + (trial->params.get<std::string>(markup) == markup ? 1 : -n / 2)));
  }
  return pair.trials();
}

// Names and values with spaces, and trials of every status. High rates fail, and wide models break a constraint.
hone::Results every_status() {
  const hone::Space space{param("learning rate", hone::Real{1e-9, 1}.log()), param("width", hone::Int{1, 100}),
                          param("Model", hone::Choice{"random forest", "random", "rock and roll"})};
  const auto train = [](const Params& p, TrialContext& trial) {
    const double exponent = std::log10(p.get<double>("learning rate"));
    if (exponent > -1) throw std::runtime_error("out of memory");
    trial.constrain("peak megabytes", p.get<double>("width"), 80);
    const double accuracy = 0.9 - 0.02 * hone::detail::square(exponent + 5) + 0.0008 * p.get<double>("width");
    for (int epoch = 1; epoch <= 10 && !trial.stop_requested(); ++epoch) trial.report(epoch, accuracy - 0.2 / epoch);
    return accuracy - 0.02;
  };
  const hone::Options options{.direction = Direction::maximize, .max_trials = 120, .pruner = hone::MedianPruner{}};
  hone::History history = hone::Study(space, hone::Random{}, options).run(train).history();
  hone::Exclusions exclusions{.forbidden = history.top(1)};
  for (std::size_t number = 0; exclusions.set_aside.empty(); ++number) {
    if (history[number].state == hone::TrialState::failed) exclusions.set_aside = {number};
  }
  history.exclude(exclusions);
  return hone::Results(history);
}

// Many trials lie close behind the front. Only some measure the constraint.
hone::Results crowded_front() {
  const hone::Space space{param("x", hone::Real{0, 1}), param("lag", hone::Real{1e-3, 0.3}.log())};
  return hone::Study(space, hone::Random{}, {.max_trials = 300}).run([](const Params& p, TrialContext& trial) {
    const auto x = p.get<double>("x");
    if (x < 0.3) trial.constrain("steepness", 1 - x, 0.9);
    return std::pair(x, 1 - std::sqrt(x) + p.get<double>("lag") + (x > 0.5 ? 0.2 : 0));
  });
}

// The lowest value is infeasible, and the best trial never measures the constraint.
hone::Results sometimes_constrained() {
  return hone::Study(hone::Int{0, 5}, hone::Grid{}).run([](int n, TrialContext& trial) {
    if (n % 2 == 0) trial.constrain("smallness", -n, -1);
    return n;
  });
}

hone::Results three_trials() {
  const hone::Space space{param("x", hone::Real{0, 100}), param("y", hone::Real{0, 1}),
                          param("kind", hone::Choice{"a", "b"}), param("unused", hone::Real{5, 6}).when("kind", "b")};
  hone::Options options{.max_trials = 3};
  for (const double x : {40, 41, 42}) options.start.emplace_back(hone::NamedValues{{"x", x}, {"kind", "a"}});
  return hone::Study(space, hone::Random{}, options).run([](const Params& p) { return p.get<double>("y"); });
}

// The score has nothing to do with the parameters, which are too many for a table's width.
hone::Results noise() {
  hone::Space<Params> space;
  for (int d = 0; d < 16; ++d) space.add(param(fmt::format("p{}", d), hone::Real{1e-12, 1e-6}.log()));
  return hone::Study(space, hone::Random{}, {.max_trials = 60}).run([](const Params&, TrialContext& trial) {
    return hone::Rng(trial.seed()).uniform();
  });
}

// Setting 1 has the luckiest run, and setting 0 the best mean.
hone::Results repeated() {
  int runs = 0;
  return hone::Study(hone::Int{0, 1}, hone::Grid{.passes = 6}, {.repeats = true}).run([&](int setting) {
    return setting == 0 ? 1.0 : runs++ == 2 ? 0.1 : 2;
  });
}

// Scores that are as far apart as doubles can be, or none at all.
hone::Results extreme(bool fails) {
  const hone::Space space{param("x", hone::Real{-1, 1}), param("shift", hone::Normal{0, 3}.log()),
                          param("fixed", hone::Int{7, 7})};
  return hone::Study(space, hone::Random{}, {.max_trials = 30}).run([=](const Params& p) {
    return fails ? std::nan("") : 1.7e308 * p.get<double>("x");
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::filesystem::path folder = argv[1];
  if (argc > 2) {
    hone::write_csv(hone::read_optuna_journal(folder / "theirs.log", argv[2]), std::cout);
    return 0;
  }
  const auto write = [&](const std::string& name, const hone::Results& trials) {
    hone::write_html(trials, folder / (name + ".html"));
    hone::write_optuna_journal(trials, folder / (name + ".log"));
    hone::write_csv(trials, folder / (name + ".csv"));
    std::ofstream winners(folder / (name + ".winners"));
    for (const std::size_t number : hone::detail::winners(trials)) winners << number << '\n';
  };
  write("rich", rich_study({.max_trials = 70}));
  write("empty", rich_study({.max_trials = 0}));
  write("pair", hostile_pair());
  write("statuses", every_status());
  write("front", crowded_front());
  write("sometimes", sometimes_constrained());
  write("three", three_trials());
  write("noise", noise());
  write("repeated", repeated());
  write("extreme", extreme(false));
  write("failed", extreme(true));
}
