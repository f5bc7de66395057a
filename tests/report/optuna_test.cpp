#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include <hone/report/optuna_reader.hpp>
#include <hone/report/optuna_writer.hpp>
#include <hone/report/summary.hpp>
#include <hone/study/import.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

TEST_CASE("trials survive the trip through Optuna's format") {
  const ScratchFolder folder;
  const auto trials = rich_study({.max_trials = 60});
  hone::write_optuna_journal(trials, folder / "j");
  const auto back = hone::read_optuna_journal(folder / "j");
  REQUIRE(back.size() == trials.size());
  for (const auto& trial : trials) {
    const auto& twin = back[trial.number];
    const hone::NamedValues values = twin.params.values();
    REQUIRE(std::ranges::is_permutation(values, trial.params.values()));
    REQUIRE((twin.state == trial.state && twin.error == trial.error && twin.excess == trial.excess &&
             twin.broken == trial.broken && twin.curve.size() == trial.curve.size()));
    if (trial.state == hone::TrialState::complete)
      REQUIRE((twin.values == trial.values && twin.extras == trial.extras));
  }
  CHECK(hone::import_trials(back, rich_space()).misfits.empty());
}

// Written by Optuna 4.8, running `write` in tests/interchange/optuna_check.py.
TEST_CASE("a journal of Optuna's own is read, with its conditions inferred") {
  const std::string path = HONE_TESTS_DIR "/report/optuna/models.log";
  CHECK_THROWS_WITH(hone::read_optuna_journal(path), mentions("'models', 'pair'"));
  const auto trials = hone::read_optuna_journal(path, "models");
  const hone::Schema& schema = trials.schema();
  CHECK(schema[schema.index_of("gamma")].condition->parent == schema.index_of("kernel"));
  CHECK((schema[schema.index_of("gamma")].log() && schema.find("bonus.enabled")));
  CHECK((trials.count(hone::TrialState::pruned) == 1 && trials.count(hone::TrialState::failed) == 1));
  CHECK((trials.best().value == 100 && trials.best().params.text() == "kernel=none, depth=4, bonus.enabled=false"));
  CHECK(hone::read_optuna_journal(path, "pair").history().objectives() == 2);
}

TEST_CASE("a damaged Optuna journal gives its line, and a torn last line is ignored") {
  const ScratchFolder folder;
  hone::write_optuna_journal(search(bowl, unit_cube(1), hone::Tpe{}, {.max_trials = 2}), folder / "j");
  const std::string whole = contents_of(folder / "j");
  save_text(folder / "j", whole.substr(0, whole.size() - 20));
  CHECK(hone::read_optuna_journal(folder / "j").count(hone::TrialState::running) == 1);
  save_text(folder / "j", whole + "{\"op_code\":6,\"trial_id\":9}\n");
  CHECK_THROWS_WITH(hone::read_optuna_journal(folder / "j"), mentions("at line 8"));
  CHECK_THROWS_WITH(hone::read_optuna_journal(folder / "none"), mentions("No such file"));
}

namespace {

// Each file was written by Optuna 5.
hone::Trials<hone::Params> optunas(const std::string& name) {
  return hone::read_optuna_journal(HONE_TESTS_DIR "/report/optuna/" + name + ".log", "s");
}

std::vector<hone::Value> labels_of(const hone::Results& trials, const std::string& path) {
  return std::get<hone::Categories>(trials.schema()[trials.schema().index_of(path)].range()).labels;
}

}  // namespace

TEST_CASE("Optuna 5's named constraints keep a trial from winning") {
  const auto trials = optunas("set_constraint");
  CHECK(trials.best().value == Approx(0.539).margin(5e-4));
  for (const auto& trial : trials) {
    CHECK(trial.feasible() == (trial.value >= 0.5));
    CHECK(trial.broken == (trial.feasible() ? "" : "c"));
  }
}

TEST_CASE("a range grows to hold a value that was enqueued outside it, or between its steps") {
  const auto off_step = optunas("enqueue_off_step");
  CHECK(off_step.schema()[0].describe() == "an integer from 32 to 512 in steps of 4");
  const auto outside = optunas("enqueue_out_of_range");
  CHECK(outside.schema()[0].describe() == "a number from 0 to 1.5");
  REQUIRE((off_step.size() == 5 && outside.size() == 5));
  for (const auto& trial : off_step) CHECK(trial.params.get<int>("n") == trial.value);
  for (const auto& trial : outside) CHECK(trial.params.get<double>("x") == trial.value);
}

TEST_CASE("a line that Optuna rejected is skipped") {
  const auto trials = optunas("rejected_line_in_deleted_study");
  CHECK((trials.size() == 5 && trials.best().number == 2));
}

TEST_CASE("every choice of Optuna's gets a label of its own") {
  using Labels = std::vector<hone::Value>;
  CHECK(labels_of(optunas("tuple_choice"), "h") == Labels{"[64]", "[64,64]"});
  CHECK(labels_of(optunas("none_dup"), "h") == Labels{"None", "none", "l2"});
  CHECK(labels_of(optunas("one_and_float"), "h") == Labels{1, "1.0", "sqrt"});
  CHECK(optunas("tuple_choice").best().params.text() == "h=[64]");
  CHECK(optunas("none_dup")[0].params.get<std::string>("h") == "None");
  CHECK(optunas("one_and_float")[0].params.get<int>("h") == 1);
}

TEST_CASE("a trial that Optuna completed with an infinite value says why it counts as failed") {
  const auto trials = optunas("inf");
  REQUIRE(trials.size() == 5);
  CHECK((trials[2].state == hone::TrialState::failed && trials.best().number == 3));
  CHECK_THAT(hone::summary(trials), mentions("trial 2: it is complete in Optuna with the value -inf"));
}

TEST_CASE("Optuna's times are read with their offsets") {
  const ScratchFolder folder;
  save_text(folder / "j", R"({"op_code":0,"study_name":"s","directions":[1]}
{"op_code":4,"study_id":0,"datetime_start":"2026-03-29T01:59:00.000000+01:00"}
{"op_code":6,"trial_id":0,"state":1,"values":[1],"datetime_complete":"2026-03-28T21:31:00.500000-03:30"}
)");
  CHECK(hone::read_optuna_journal(folder / "j")[0].duration.count() == Approx(120.5));
}
