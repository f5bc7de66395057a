// The options of `automl`.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hone/automl/model_families.hpp>
#include <hone/core/searcher.hpp>
#include <hone/study/options.hpp>

namespace hone {

struct AutoMlOptions {
  std::optional<TaskKind> task{};  // if empty, that of guess_task
  Seconds max_time{60};            // for everything, the last fit included
  std::optional<std::int64_t> max_trials{};
  int workers = 1;  // threads; 0 means one for each usable core
  Seed seed{};
  std::optional<AnySearcher> searcher{};  // Tpe if empty; Genetic also minimises the pipeline's length
  int depth = 2;                          // the most steps between encoding and the model
  std::vector<FamilyMaker> more_models{};
  StopToken stop{};     // ends the search early; what it has found is still refitted
  Callback on_trial{};  // takes a `const Record&`
  Progress progress = Progress::automatic;
};

}  // namespace hone
