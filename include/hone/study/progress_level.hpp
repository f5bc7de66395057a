#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <variant>

#include <hone/core/history.hpp>
#include <hone/core/on_use.hpp>
#include <hone/study/fold_scores.hpp>
#include <hone/support/text.hpp>

namespace hone {

// What a search prints, always on stderr.
enum class Progress : std::uint8_t {
  automatic,  // `line` on a terminal, and otherwise nothing. With ask and tell, nothing.
  silent,
  line,    // once a second has passed: trials done, the best value, the rate and the time left
  trials,  // a row for each trial, with a star on a new best
  folds,   // and under it one for each fold of `tune`
};

namespace detail {

template <class = OnUse>
std::string trial_row(const History& history, const Record& trial) {
  const bool new_best = history.objectives() == 1 && history.best() == &trial;
  const std::string result = trial.succeeded() ? brief(trial.values) : std::string(status_of(trial));
  return fmt::format("{} trial {:<4} {:<12} {:>9}  {}{}\n", new_best ? '*' : ' ', trial.number, result,
                     brief(trial.duration), brief(history.schema().values(trial.point)),
                     trial.error.empty() ? "" : fmt::format("  ({})", one_line(trial.error)));
}

template <class = OnUse>
std::string fold_rows(const Record& trial) {
  const auto scores = fold_scores(trial);
  const auto* times = std::get_if<Extras::Series>(trial.extras.find("fit_seconds"));
  std::string rows;
  for (std::size_t fold = 0; fold < scores.size(); ++fold) {
    const std::string time = times != nullptr && fold < times->size() ? brief(Seconds((*times)[fold])) : "";
    rows += fmt::format("    fold {:<3} {:<12} {:>9}\n", fold, brief(scores[fold]), time);
  }
  return rows;
}

template <class Use>
void print_rows(Progress level, const History& history, const Record& trial) {
  if (level >= Progress::trials) std::fputs(trial_row<Use>(history, trial).c_str(), stderr);
  if (level == Progress::folds) std::fputs(fold_rows<Use>(trial).c_str(), stderr);
}

}  // namespace detail

// A Progress as an option. Only a program that sets one compiles the rows.
class ProgressLevel {
 public:
  ProgressLevel() = default;

  template <class Use = OnUse>
  ProgressLevel(Progress level) : level_(level), print_rows_(detail::print_rows<Use>) {}

  operator Progress() const { return level_; }

  void print_rows(const History& history, const Record& trial) const {
    if (print_rows_ != nullptr) print_rows_(level_, history, trial);
  }

 private:
  Progress level_ = Progress::automatic;
  void (*print_rows_)(Progress, const History&, const Record&) = nullptr;
};

}  // namespace hone
