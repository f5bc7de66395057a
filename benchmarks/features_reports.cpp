// features_reports FEATURE TRIALS: writes its files in the current folder.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <hone/journal.hpp>
#include <hone/report.hpp>
#include <hone/searchers/random.hpp>
#include <hone/study/study.hpp>
#include <hone/validation/cross_validate.hpp>
#include <hone/validation/splitters.hpp>

#include "support/features/mixed_space.hpp"
#include "support/features/stopwatch.hpp"

namespace {

using bench::Settings;
using bench::Stopwatch;
using hone::detail::to_double;
using Trials = hone::Trials<Settings>;

template <class Objective = double (*)(const Settings&)>
Trials search(const hone::Options& options, Objective objective = bench::loss) {
  return hone::Study(bench::mixed_space(), hone::Random{}, options).run(objective);
}

// Times `report` on finished trials. It gives the check.
template <class Report, class Objective = double (*)(const Settings&)>
auto reporting(Report report, Objective objective = bench::loss) {
  return [=](int count, Stopwatch& timed) {
    const Trials trials = search({.max_trials = count}, objective);
    return to_double(timed("", [&] { return report(trials); }));
  };
}

double journal(int count, Stopwatch& timed) {
  const std::filesystem::path path = "hone.jsonl";
  const hone::Options options{.max_trials = count, .journal = hone::Journal{path}};
  timed("write", [&] { return std::filesystem::remove(path), search(options); });
  timed("reopen", [&] { return search(options); });
  return to_double(timed("load_trials", [&] { return hone::load_trials(path); }).size());
}

double optuna_journal(int count, Stopwatch& timed) {
  const std::filesystem::path path = "hone.log";
  const Trials trials = search({.max_trials = count});
  timed("write", [&] { return hone::write_optuna_journal(trials, path), true; });
  return to_double(timed("read", [&] { return hone::read_optuna_journal(path); }).size());
}

std::size_t import_into_a_study(const Trials& trials) {
  return search({.max_trials = std::ssize(trials), .start = hone::import_trials(trials, bench::mixed_space()).start})
      .size();
}

double write_csv(int count, Stopwatch& timed) {
  const Trials trials = search({.max_trials = count});
  timed("", [&] { return hone::write_csv(trials, "hone.csv"), true; });
  std::ifstream file("hone.csv");
  return to_double(std::count(std::istreambuf_iterator(file), {}, '\n'));
}

std::size_t write_html(const Trials& trials) {
  hone::write_html(trials, "hone.html");
  return std::filesystem::file_size("hone.html");
}

double range_of_dependence(const Trials& trials) {
  const std::vector<hone::Dependence> curve = hone::Analysis(trials).partial_dependence("rate");
  const auto [lowest, highest] = std::ranges::minmax(curve, {}, &hone::Dependence::value);
  return highest.value - lowest.value;
}

double loss_on_fold(const Settings& settings, const hone::Rows& /*train*/, const hone::Rows& test) {
  return bench::loss(settings) + std::sin(to_double(test.front() * settings.width));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const auto on_folds = hone::cross_validated(loss_on_fold, hone::KFold{}.split(10));
  const bench::Features<int> features{
      {"Journal", journal},
      {"Optuna's journal", optuna_journal},
      {"import_trials", reporting(import_into_a_study)},
      {"write_csv", write_csv},
      {"write_html", reporting(write_html)},
      {"table", reporting([](const Trials& trials) { return std::ranges::count(hone::table(trials), '\n'); })},
      {"summary", reporting([](const Trials& trials) { return fmt::format("{}", trials).size(); }, on_folds)},
      {"importance", reporting([](const Trials& trials) { return hone::importance(trials).front().share; })},
      {"partial_dependence", reporting(range_of_dependence)},
      {"top", reporting([](const Trials& trials) { return trials.top(10).size(); })},
      {"tied_with_best", reporting([](const Trials& trials) { return hone::tied_with_best(trials).size(); }, on_folds)},
      {"simplest", reporting(
                       [](const Trials& trials) {
                         return hone::simplest(trials, [](const Settings& s) { return s.depth; }).number;
                       },
                       on_folds)},
      {"pareto_front",
       reporting([](const Trials& trials) { return trials.pareto_front().size(); }, bench::loss_and_size)},
      {"hypervolume",
       reporting([](const Trials& trials) { return trials.hypervolume({20, 13'000}); }, bench::loss_and_size)},
  };
  bench::run_feature(features, argv[1], std::stoi(argv[2]));
}
