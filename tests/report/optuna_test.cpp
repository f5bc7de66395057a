#include <algorithm>
#include <string>

#include <hone/report/optuna_reader.hpp>
#include <hone/report/optuna_writer.hpp>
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
             twin.curve.size() == trial.curve.size()));
    if (trial.state == hone::TrialState::complete)
      REQUIRE((twin.values == trial.values && twin.extras == trial.extras));
  }
  CHECK(hone::import_trials(back, rich_space()).misfits.empty());
}

// Written by Optuna 4.8, running `write` in tests/interchange/optuna_check.py.
TEST_CASE("a journal of Optuna's own is read, with its conditions inferred") {
  const std::string path = HONE_TESTS_DIR "/report/optuna.log";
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
