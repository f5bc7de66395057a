#include <string>
#include <vector>

#include <hone/executors/threads.hpp>
#include <hone/journal.hpp>
#include <hone/searchers.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

TEST_CASE("every searcher resumes from a journal exactly, alone and in batches on threads") {
  const ScratchFolder folder;
  for (const hone::AnySearcher& searcher : std::vector<hone::AnySearcher>{
           hone::AdaptiveTpe{}, hone::Anneal{}, hone::Auto{}, hone::CmaEs{}, hone::CoordinateDescent{}, hone::Genetic{},
           hone::Gp{}, hone::Grid{}, hone::Mcts{}, hone::Random{}, hone::Smac{}, hone::Sobol{}, hone::Tpe{}}) {
    for (const int batch : {0, 4}) {
      const std::string name = fmt::format("{}, batch {}", searcher.describe().name, batch);
      CAPTURE(name);
      const hone::Threads threads{.workers = batch > 0 ? 3 : 1, .batch = batch};
      const hone::Journal journal{folder / name};
      rich_study({.max_trials = 13, .executor = threads, .journal = journal}, searcher);
      CHECK(essence(rich_study({.max_trials = 40, .executor = threads, .journal = journal}, searcher)) ==
            essence(rich_study({.max_trials = 40, .executor = threads}, searcher)));
    }
  }
}
