#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/ranges.h>

#include <hone/core/on_use.hpp>
#include <hone/core/spread.hpp>
#include <hone/core/text.hpp>
#include <hone/report/folds.hpp>
#include <hone/study/trials.hpp>

namespace hone {
namespace detail {

// "lower" or "upper", if the coordinate is at that end of a range that could be wider. Options count if all are
// numbers.
inline const char* edge_of(const Dimension& dimension, Coordinate at) {
  if (dimension.levels() < 3) return nullptr;
  if (const auto* categories = std::get_if<Categories>(&dimension.range())) {
    std::vector<double> numbers;
    for (const Value& label : categories->labels) {
      if (!label.as<double>() || !is_finite(*label.as<double>())) return nullptr;
      numbers.push_back(*label.as<double>());
    }
    const auto [lowest, highest] = std::ranges::minmax(numbers);
    return numbers[at.level()] == lowest ? "lower" : numbers[at.level()] == highest ? "upper" : nullptr;
  }
  if (const auto* range = std::get_if<RealRange>(&dimension.range()); range != nullptr && range->bell) return nullptr;
  const auto [from, to] =
      dimension.discrete() ? dimension.cell(at) : std::pair(dimension.to_unit(at), dimension.to_unit(at));
  const bool last = dimension.discrete() && at.level() == dimension.last_level();
  return at.level() == 0 && dimension.discrete() ? "lower"
         : last                                  ? "upper"
         : to <= 0.01                            ? "lower"
         : from >= 0.99                          ? "upper"
                                                 : nullptr;
}

// Each part of the summary is a heading and its text.
using SummaryLines = std::vector<std::pair<std::string, std::string>>;

template <class = OnUse>
void summarise_best(const Results& trials, SummaryLines& lines) {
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
  if (const auto folds = fold_scores(best); !folds.empty()) {
    score += fmt::format(" ± {:.3g} over {} folds", Spread(folds).deviation, folds.size());
  }
  lines.emplace_back("Best", fmt::format("{}, in trial {}", score, best.number));
  lines.emplace_back("Parameters", brief(trials.schema().values(best.point)));
  for (std::size_t d = 0; d < trials.schema().size(); ++d) {
    const Dimension& dimension = trials.schema()[d];
    if (const char* edge = trials.schema().active(best.point, d) ? edge_of(dimension, best.point[d]) : nullptr) {
      lines.emplace_back("At an edge",
                         fmt::format("{}={} is at the {} end of its range; a wider one may do better",
                                     one_line(dimension.path), brief(dimension.value(best.point[d])), edge));
    }
  }
  std::vector<std::size_t> tied = tied_with_best(trials);
  if (tied.empty()) return;
  const std::size_t count = tied.size();
  tied.resize(std::min<std::size_t>(count, 8));
  lines.emplace_back("As good", fmt::format("the folds cannot tell {} from the best: {}{}", counted(count, "trial"),
                                            fmt::join(tied, ", "), count > 8 ? ", ..." : ""));
}

template <class = OnUse>
void summarise_trials(const Results& trials, SummaryLines& lines) {
  using enum TrialState;
  std::string text = std::to_string(trials.size());
  for (const TrialState state : {pruned, failed, interrupted, running}) {
    if (const std::size_t count = trials.count(state); count > 0)
      text += fmt::format(", {} {}", count, to_string(state));
  }
  std::size_t infeasible = 0;
  for (const std::size_t number : trials.history().finished()) {
    infeasible += trials.history()[number].state == complete && !trials.history()[number].feasible() ? 1U : 0U;
  }
  if (infeasible > 0) text += fmt::format(", {} infeasible", infeasible);
  lines.emplace_back("Trials", text);
  if (trials.stop_reason() != StopReason::none) lines.emplace_back("Stopped", to_string(trials.stop_reason()));
}

// Messages that differ only in their numbers are one kind.
template <class = OnUse>
void summarise_failures(const Results& trials, SummaryLines& lines) {
  std::unordered_map<std::string, std::size_t> index;
  std::vector<std::pair<std::size_t, const Record*>> kinds;  // how many, and the first
  for (const std::size_t number : trials.history().finished()) {
    const Record& trial = trials.history()[number];
    if (trial.state != TrialState::failed) continue;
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

template <class = OnUse>
void summarise_time(const Results& trials, SummaryLines& lines) {
  Seconds whole{};
  Seconds evaluating{};
  Seconds fitting{};
  Seconds scoring{};
  std::set<int> workers;
  const auto sum = [](const Record& trial, const char* name) {
    const auto* series = std::get_if<Extras::Series>(trial.extras.find(name));
    return Seconds(series != nullptr ? std::accumulate(series->begin(), series->end(), 0.0) : 0);
  };
  for (std::size_t number = 0; number < trials.size(); ++number) {
    const Record& trial = trials.history()[number];
    whole = std::max(whole, trial.started + trial.duration);
    evaluating += trial.duration;
    fitting += sum(trial, "fit_seconds");
    scoring += sum(trial, "score_seconds");
    workers.insert(trial.worker);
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

template <class = OnUse>
SummaryLines summary_lines(const Results& trials) {
  SummaryLines lines;
  summarise_best(trials, lines);
  summarise_trials(trials, lines);
  summarise_failures(trials, lines);
  summarise_time(trials, lines);
  return lines;
}

}  // namespace detail

// What a person wants to know of a search, in a few lines.
template <class = OnUse>
std::string summary(const Results& trials) {
  std::string text;
  for (const auto& [heading, line] : detail::summary_lines(trials))
    text += fmt::format("{}{:<12}{}", text.empty() ? "" : "\n", heading, line);
  return text;
}

}  // namespace hone
