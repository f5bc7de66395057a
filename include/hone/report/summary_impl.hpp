#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <numeric>
#include <set>
#include <string_view>
#include <unordered_map>

#include <hone/report/edges.hpp>
#include <hone/report/folds.hpp>
#include <hone/report/summary.hpp>
#include <hone/schema/brief.hpp>
#include <hone/support/config.hpp>
#include <hone/support/spread.hpp>

namespace hone {
namespace detail {

// With repeats, how many runs the mean of a successful trial rests on.
inline std::string about_runs(const History& history, const Record& success) {
  if (!history.problem().repeats) return "";
  const Runs& runs = history.runs_at(success);
  const std::size_t all = runs.successes + runs.infeasible + runs.cut_short;
  if (all == 1) return "";
  return fmt::format(" and its repeats: {}{}",
                     runs.successes < all ? fmt::format("{} succeeded of ", runs.successes) : "", counted(all, "run"));
}

inline void summarise_best(const Results& trials, SummaryLines& lines) {
  const History& history = trials.history();
  if (history.objectives() > 1 && history.best() != nullptr) {
    lines.emplace_back("Best", counted(trials.fronts(1).front().size(), "trial") + " on the Pareto front");
    return;
  }
  if (!trials.has_best()) {
    lines.emplace_back("Best", "none: no trial succeeded");
    return;
  }
  const Record& best = *history.best();
  std::string score = brief(Value(trials.mean_value(best)));
  if (const auto folds = best.fold_scores(); !folds.empty()) {
    score += fmt::format(" ± {:.3g} over {} folds", Spread(folds).deviation, folds.size());
  }
  lines.emplace_back("Best", fmt::format("{}, in trial {}{}", score, best.number, about_runs(history, best)));
  lines.emplace_back("Parameters", brief(trials.schema().values(best.point)));
  for (std::size_t d = 0; d < trials.schema().size(); ++d) {
    if (auto remark = edge_remark(history.problem(), best.point, d))
      lines.emplace_back("At an edge", *std::move(remark));
  }
  std::vector<std::size_t> tied = tied_with_best(trials);
  if (tied.empty()) return;
  const std::size_t count = tied.size();
  tied.resize(std::min<std::size_t>(count, 8));
  lines.emplace_back("As good", fmt::format("the folds cannot tell {} from the best: {}{}", counted(count, "trial"),
                                            fmt::join(tied, ", "), count > 8 ? ", ..." : ""));
}

inline void summarise_trials(const Results& trials, SummaryLines& lines) {
  std::map<std::string_view, std::size_t> statuses;
  std::map<std::string_view, std::size_t> broken;  // by constraint
  for (std::size_t number = 0; number < trials.size(); ++number) {
    const Record& trial = trials.history()[number];
    ++statuses[status_of(trial)];
    if (!trial.broken.empty() && !trial.set_aside) ++broken[trial.broken];
  }
  std::string text = std::to_string(trials.size());
  for (const char* status : {"pruned", "failed", "interrupted", "running", "infeasible", "forbidden", "set aside"}) {
    if (statuses.contains(status)) text += fmt::format(", {} {}", statuses[status], status);
  }
  lines.emplace_back("Trials", text);
  std::string constraints;
  for (const auto& [name, count] : broken)
    append_item(constraints, fmt::format("{} in {}", one_line(std::string(name)), counted(count, "trial")));
  if (!broken.empty()) lines.emplace_back("Over limit", constraints);
  if (trials.unheeded() > 0) {
    lines.emplace_back("Pruner",
                       "had no effect: the objective never asked stop_requested(), so every trial ran to its end");
  }
  if (trials.stop_reason() != StopReason::none) lines.emplace_back("Stopped", to_string(trials.stop_reason()));
}

// Messages that differ only in their numbers are one kind.
inline void summarise_failures(const Results& trials, SummaryLines& lines) {
  std::unordered_map<std::string, std::size_t> index;
  std::vector<std::pair<std::size_t, const Record*>> kinds;  // how many, and the first
  for (const std::size_t number : trials.history().finished()) {
    const Record& trial = trials.history()[number];
    if (trials.history().standing(trial).tier != Standing::Tier::failed) continue;
    std::string pattern = trial.error;
    std::erase_if(pattern, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; });
    const auto [kind, is_new] = index.try_emplace(std::move(pattern), kinds.size());
    if (is_new) kinds.emplace_back(0, &trial);
    ++kinds[kind->second].first;
  }
  std::ranges::sort(kinds, {}, [](const auto& kind) { return std::pair(~kind.first, kind.second->number); });
  constexpr std::size_t shown = 5;
  for (std::size_t i = 0; i < std::min(kinds.size(), shown); ++i) {
    const auto& [count, first] = kinds[i];
    lines.emplace_back("Failed", fmt::format("{} like trial {}: {}", count, first->number, one_line(first->error)));
  }
  if (kinds.size() > shown) lines.emplace_back("Failed", "and " + counted(kinds.size() - shown, "other kind"));
}

inline void summarise_time(const Results& trials, SummaryLines& lines) {
  Seconds whole{};
  Seconds evaluating{};
  Seconds fitting{};
  Seconds scoring{};
  std::set<int> workers;
  const auto sum = [](const std::vector<double>& seconds) {
    return Seconds(std::accumulate(seconds.begin(), seconds.end(), 0.0));
  };
  for (std::size_t number = 0; number < trials.size(); ++number) {
    const Record& trial = trials.history()[number];
    whole = std::max(whole, trial.started + trial.duration);
    evaluating += trial.duration;
    workers.insert(trial.worker);
    if (!trial.validation) continue;
    fitting += sum(trial.validation->fit_seconds);
    scoring += sum(trial.validation->score_seconds);
  }
  if (evaluating <= Seconds{}) return;
  const Seconds available = std::max(whole * to_double(workers.size()), evaluating);
  const double busy = std::round(100 * (evaluating / available));
  const double fit_share = std::round(busy * (fitting / std::max(fitting + scoring, evaluating)));
  const double score_share = std::round(busy * (scoring / std::max(fitting + scoring, evaluating)));
  lines.emplace_back(
      "Time", fmt::format("{}{}: {}% in the objective{}, {}% {}", brief(whole),
                          workers.size() > 1 ? fmt::format(" on {} workers", workers.size()) : "", busy,
                          fitting > Seconds{} ? fmt::format(" ({}% fitting, {}% scoring)", fit_share, score_share) : "",
                          100 - busy, workers.size() > 1 ? "searching or idle" : "searching"));
}

HONE_INLINE SummaryLines summary_lines(const Results& trials) {
  SummaryLines lines;
  summarise_best(trials, lines);
  summarise_trials(trials, lines);
  summarise_failures(trials, lines);
  summarise_time(trials, lines);
  return lines;
}

}  // namespace detail

HONE_INLINE std::string summary(const Results& trials) {
  std::string text;
  for (const auto& [heading, line] : detail::summary_lines(trials))
    text += fmt::format("{}{:<12}{}", text.empty() ? "" : "\n", heading, line);
  return text;
}

}  // namespace hone
