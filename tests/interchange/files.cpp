// files FOLDER        writes pages and Optuna journals there, each with the same trials as CSV
// files FOLDER STUDY  prints that study of FOLDER/theirs.log as CSV
#include <filesystem>
#include <iostream>
#include <string>
#include <utility>

#include <hone/report.hpp>
#include <hone/searchers/random.hpp>

#include "support/rich_study.hpp"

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
  };
  write("rich", rich_study({.max_trials = 70}));
  write("empty", rich_study({.max_trials = 0}));

  const std::string markup = R"(</script><img src=x onerror="document.title='run'"><!--)";
  const hone::Space space{hone::param(markup, hone::Choice{markup, "plain"}),
                          hone::param("n", hone::Int{1, 1000}.log())};
  hone::Study pair{
      space, hone::Random{}, {.direction = {hone::Direction::minimize, hone::Direction::maximize}, .max_trials = 41}};
  while (const auto trial = pair.ask()) {
    const auto n = trial->params.get<double>("n");
    pair.context(*trial).set(markup, markup);
    if (trial->number == 3) pair.fail(*trial, markup + "\xff");
    if (trial->number != 3 && trial->number != 40)
      pair.tell(*trial, std::pair(n, n + (trial->params.get<std::string>(markup) == markup ? 1 : -n / 2)));
  }
  write("pair", pair.trials());
}
