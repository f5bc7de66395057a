// The rows of Progress::trials and Progress::folds.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <variant>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/schema/brief.hpp>
#include <hone/study/options.hpp>

namespace hone::detail {

inline std::string trial_row(const History& history, const Record& trial) {
  const bool new_best = history.objectives() == 1 && history.best() == &trial;
  const std::string result = trial.succeeded() ? brief(trial.values) : std::string(status_of(trial));
  return fmt::format("{} trial {:<4} {:<12} {:>9}  {}{}\n", new_best ? '*' : ' ', trial.number, result,
                     brief(trial.duration), brief(history.schema().values(trial.point)),
                     trial.error.empty() ? "" : fmt::format("  ({})", one_line(trial.error)));
}

inline std::string fold_rows(const Record& trial) {
  const auto scores = trial.fold_scores();

  std::string rows;
  for (std::size_t fold = 0; fold < scores.size(); ++fold) {
    const std::vector<double>& times = trial.validation->fit_seconds;
    const std::string time = fold < times.size() ? brief(Seconds(times[fold])) : "";
    rows += fmt::format("    fold {:<3} {:<12} {:>9}\n", fold, brief(scores[fold]), time);
  }
  return rows;
}

inline void print_rows(Progress level, const History& history, const Record& trial) {
  if (level >= Progress::trials) std::fputs(trial_row(history, trial).c_str(), stderr);
  if (level == Progress::folds) std::fputs(fold_rows(trial).c_str(), stderr);
}

}  // namespace hone::detail
