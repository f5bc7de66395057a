// What must hold of a study, whichever features meet in it.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <hone/journal.hpp>

#include "crossings/study_cases.hpp"
#include "support/catch.hpp"
#include "support/soak.hpp"
#include "support/system.hpp"

namespace study_checks {

using hone::TrialState;
using study_crossings::Case, study_crossings::Curves, study_crossings::Setting, study_crossings::Training,
    study_crossings::Trial, study_crossings::Trials, study_crossings::Workers;

Trials run(const Case& c, const hone::Options& options, Training& training) {
  return hone::Study(c.space(), c.searcher(), options).run(training);
}

Trials run(const Case& c, const hone::Options& options) {
  Training training(c);
  return run(c, options, training);
}

bool may_win(const Case& c, const Trial& trial) {
  return trial.state == TrialState::complete && c.allows(trial.params) && (trial.given || c.is_feasible(trial.params));
}

void check_each_trial(const Case& c, const Trials& trials) {
  std::set<Setting> tried;
  for (const Trial& trial : trials) {
    INFO("trial " << trial.number << ": " << trials.describe(trial) << " " << trial.error);
    if (trial.set_aside) continue;
    REQUIRE(trial.forbidden == !c.allows(trial.params));
    REQUIRE(trial.succeeded() == may_win(c, trial));
    REQUIRE((tried.insert(trial.params).second || c.repeats));
    REQUIRE((trial.state != TrialState::running && trial.state != TrialState::interrupted));
    if (trial.given) continue;
    if (trial.state == TrialState::failed) {
      REQUIRE(c.fails(trial.params, trial.extras.contains("seed") ? trial.extras.get<std::uint64_t>("seed") : 0));
      continue;
    }
    const auto seed = trial.extras.get<std::uint64_t>("seed");
    std::vector<hone::Report> curve = c.curve(trial.params, seed);
    if (trial.state == TrialState::pruned) {
      REQUIRE(trial.curve.size() < curve.size());
      curve.resize(trial.curve.size());
    } else {
      REQUIRE(std::vector(trial.values.begin(), trial.values.end()) == c.values(trial.params, seed));
    }
    REQUIRE(trial.curve == curve);
  }
}

// What the runs at one point came to. Without repeats there is one.
struct Point {
  std::vector<double> losses = {0, 0};
  double complete = 0;
  double failed = 0;
  double pruned = 0;
  bool may_win = false;
};

// No point that may win, and whose runs mostly succeeded, is better than the best or dominates a member of the front.
void check_winners(const Case& c, const Trials& trials) {
  std::map<Setting, Point> points;
  for (const Trial& trial : trials) {
    if (trial.set_aside) continue;
    Point& point = points[trial.params];
    point.may_win = point.may_win || may_win(c, trial);
    point.failed += trial.state == TrialState::failed ? 1 : 0;
    point.pruned += trial.state == TrialState::pruned ? 1 : 0;
    if (trial.state != TrialState::complete) continue;
    point.complete += 1;
    for (std::size_t k = 0; k < c.objectives; ++k)
      point.losses[k] += (c.signs[k] * trial.values[k] - point.losses[k]) / point.complete;
  }
  const std::vector<Trial> winners =
      c.objectives == 1 && trials.has_best() ? std::vector{trials.best()} : trials.pareto_front();
  REQUIRE(winners.empty() == std::ranges::none_of(points, [](const auto& each) { return each.second.may_win; }));
  for (const Trial& winner : winners) {
    REQUIRE(may_win(c, winner));
    REQUIRE(c.signs[0] * trials.mean_value(winner) == Approx(points[winner.params].losses[0]).epsilon(1e-12));
  }
  for (const auto& [setting, rival] : points) {
    if (!rival.may_win || rival.complete <= rival.failed + rival.pruned) continue;
    bool covered = false;
    for (const Trial& winner : winners) {
      const Point& own = points[winner.params];
      const double lead[] = {rival.losses[0] - own.losses[0], rival.losses[1] - own.losses[1]};
      REQUIRE(own.complete > own.failed);
      REQUIRE((std::max(lead[0], lead[1]) > 1e-12 || std::min(lead[0], lead[1]) > -1e-12));
      covered = covered || std::min(lead[0], lead[1]) > -1e-12;
    }
    REQUIRE(covered);
  }
  if (c.objectives == 1 && trials.has_best()) {
    REQUIRE(trials.top(1).front().number == trials.best().number);
    REQUIRE(trials.ranks()[trials.best().number] == 1);
  }
}

void check(const Case& c, const Trials& trials) {
  check_each_trial(c, trials);
  check_winners(c, trials);
  REQUIRE(trials.history().finished().size() == trials.history().counted());
  if (c.is_grid() || trials.stop_reason() == hone::StopReason::exhausted) return;
  REQUIRE(std::ranges::count(trials, false, &Trial::set_aside) == c.budget);
}

// A line for each trial that counts.
std::vector<std::string> story(const hone::Results& trials, double sign = 1) {
  std::vector<std::string> lines;
  for (std::size_t number = 0; number < trials.size(); ++number) {
    const hone::Record& trial = trials.history()[number];
    if (trial.set_aside) continue;
    lines.push_back(fmt::format("{} {} after {}: {}{}", trials.describe(trial), hone::status_of(trial),
                                trial.curve.size(), trial.state == TrialState::failed ? 0 : sign * trial.value,
                                &trial == trials.history().best() ? ", the best" : ""));
  }
  return lines;
}

void require_same(const std::vector<std::string>& told, const std::vector<std::string>& expected) {
  for (std::size_t i = 0; i < std::min(told.size(), expected.size()); ++i) {
    INFO("trial " << i);
    REQUIRE(told[i] == expected[i]);
  }
  REQUIRE(told.size() == expected.size());
}

void check_mirror(const Case& c, const Trials& trials) {
  Case mirror = c;
  for (double& sign : mirror.signs) sign = -sign;
  require_same(story(run(mirror, mirror.options()), -1), story(trials));
}

void check_that_pruning_keeps_the_winner(const Case& c, const Trials& trials) {
  Case unpruned = c;
  unpruned.pruner_index = 0;
  const Trials all = run(unpruned, unpruned.options());
  REQUIRE(trials.best().value == all.best().value);
}

// It is stopped twice, in a trial or by a smaller budget.
void check_resume(Case& c, const Trials& undisturbed) {
  const ScratchFolder folder;
  Training training(c);
  training.keeps_checkpoints = c.workers != Workers::processes && c.rng.chance(0.5);
  for (int stop = 0; stop < 2; ++stop) {
    hone::Options options = c.options();
    options.journal = hone::Journal{folder / "study.jsonl"};
    std::atomic<bool> flag = false;
    std::atomic<std::int64_t> steps_left = 1 + hone::detail::to_index(c.rng.below(100));
    if (c.workers == Workers::processes || c.rng.chance(0.3)) {
      options.max_trials = 4 + stop * 4 + hone::detail::to_index(c.rng.below(4));
    } else {
      options.stop = flag;
      training.on_step = [&] { flag = --steps_left <= 0 || flag; };
    }
    run(c, options, training);
    training.on_step = [] {};
  }
  hone::Options options = c.options();
  options.journal = hone::Journal{folder / "study.jsonl"};
  const Trials resumed = run(c, options, training);
  check(c, resumed);
  if (c.is_reproducible()) require_same(story(resumed), story(undisturbed));
  REQUIRE(story(hone::load_trials(folder / "study.jsonl")).size() == resumed.history().counted());
  if (c.workers != Workers::batches) require_same(story(hone::load_trials(folder / "study.jsonl")), story(resumed));
}

// A bug ends the second run, and leaves no trace on the later ones.
void check_mended_bug(Case& c, const Trials& undisturbed) {
  const ScratchFolder folder;
  Training training(c);
  hone::Options options = c.options();
  options.journal = hone::Journal{folder / "study.jsonl"};
  hone::Options first = options;
  first.max_trials = c.rng.below(8);
  const Trials early = run(c, first, training);
  hone::Options broken = options;
  broken.max_failures = 4;
  training.has_a_bug = true;
  const Trials ended = run(c, broken, training);
  training.has_a_bug = false;
  if (ended.stop_reason() != hone::StopReason::failures) return;  // the budget ran out first
  first.max_trials = ended.count(TrialState::complete) + 1;
  run(c, first, training);
  const Trials mended = run(c, options, training);
  check(c, mended);
  const bool clean_break = early.count(TrialState::failed) == 0;  // or true failures are part of the streak
  if (c.workers == Workers::serial && !c.depends_on_trial_seeds() && clean_break)
    require_same(story(mended), story(undisturbed));
}

void check_tighter_rule(Case& c) {
  const ScratchFolder folder;
  hone::Options options = c.options();
  options.journal = hone::Journal{folder / "study.jsonl"};
  hone::Options first = options;
  first.max_trials = 10;
  const std::size_t earlier = run(c, first).size();
  Case tight = c;
  tight.widest_allowed = 3;
  const Trials trials = run(tight, options);
  check(tight, trials);
  for (const Trial& trial : trials) REQUIRE((trial.number < earlier || !trial.forbidden));
  if (trials.size() > earlier && c.workers != Workers::batches)
    require_same(story(hone::load_trials(folder / "study.jsonl")), story(trials));
}

void check_case(std::uint64_t seed) {
  Case c(seed);
  INFO(c.searcher().describe().name << " with pruner " << c.pruner_index);
  if (c.is_refused()) {
    REQUIRE_THROWS_WITH(run(c, c.options()), mentions("one objective"));
    return;
  }
  const Trials trials = run(c, c.options());
  check(c, trials);
  for (std::size_t i = 0; i < c.starts; ++i) REQUIRE(trials[i].params == c.starting_settings()[i]);
  if (c.is_grid() && c.pruner_index > 0 && c.curves != Curves::crossing && !c.depends_on_trial_seeds())
    check_that_pruning_keeps_the_winner(c, trials);
  if (c.is_reproducible()) check_mirror(c, trials);
  check_resume(c, trials);
  c.rng.chance(0.5) ? check_mended_bug(c, trials) : check_tighter_rule(c);
}

}  // namespace study_checks

TEST_CASE("a study is right whichever features meet in it", "[study]") {
  study_checks::check_case(21'764);  // a trial with a verdict held back is interrupted, and starts from scratch
#ifdef HONE_SANITIZED
  for_each_seed(40, study_checks::check_case);
#else
  for_each_seed(400, study_checks::check_case);
#endif
}
