#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <map>
#include <optional>
#include <system_error>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/trial_context.hpp>
#include <hone/report/optuna_log.hpp>
#include <hone/report/optuna_reader.hpp>
#include <hone/schema/brief.hpp>
#include <hone/study/untyped_trials.hpp>
#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/text.hpp>

namespace hone {
namespace detail {

inline const Value* value_named(const OptunaTrial& trial, const std::string& name) {
  const auto found = std::ranges::find(trial.params, name, &NamedValues::value_type::first);
  return found == trial.params.end() ? nullptr : &found->second;
}

// Optuna has no declared space, so conditions are inferred: the latest discrete parameter whose value tells, in every
// complete trial, whether `name` is there.
inline std::optional<Condition> inferred_condition(const Schema& schema,
                                                   const std::vector<const OptunaTrial*>& complete,
                                                   const std::string& name) {
  for (std::size_t parent = schema.size(); parent-- > 0;) {
    if (!schema[parent].discrete() || schema[parent].levels() > 64) continue;
    std::map<std::optional<std::uint64_t>, bool> present{{std::nullopt, false}};
    const bool tells = std::ranges::all_of(complete, [&](const OptunaTrial* trial) {
      const Value* value = value_named(*trial, schema[parent].path);
      const auto level = value != nullptr ? std::optional(schema.locate(parent, *value).level()) : std::nullopt;
      const bool here = value_named(*trial, name) != nullptr;
      return present.try_emplace(level, here).first->second == here;
    });
    Condition condition{parent};
    for (const auto& [level, here] : present) {
      if (here) condition.levels.push_back(*level);
    }
    if (tells && !condition.levels.empty()) return condition;
  }
  return std::nullopt;
}

// Gives each trial its `params`, and returns the dimensions that hold them, in the order of their first use.
inline std::vector<Dimension> resolve_draws(std::vector<OptunaTrial>& trials) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<OptunaDraw>> draws;
  for (const OptunaTrial& trial : trials) {
    for (const auto& [name, draw] : trial.draws) {
      const auto [entry, is_new] = draws.try_emplace(name);
      if (is_new) names.push_back(name);
      entry->second.push_back(draw);
    }
  }
  std::vector<Dimension> dimensions;
  dimensions.reserve(names.size());
  std::map<std::string, OptunaParameter> parameters;
  for (const std::string& name : names) {
    dimensions.push_back(in_parameter(
        name, [&] { return Dimension(name, parameters.emplace(name, draws.at(name)).first->second.range()); }));
  }
  for (OptunaTrial& trial : trials) {
    for (const auto& [name, draw] : std::exchange(trial.draws, {}))
      trial.params.emplace_back(name, parameters.at(name).value(draw));
  }
  return dimensions;
}

// A parameter that nothing explains the absence of gets a switch, as an Optional does. Only complete trials are sure
// to have all of theirs, so parameters that none of those has get one too.
inline Schema inferred_schema(std::vector<OptunaTrial>& trials) {
  const std::vector<Dimension> dimensions = resolve_draws(trials);
  std::vector<const OptunaTrial*> complete;
  for (const OptunaTrial& trial : trials) {
    if (trial.state == OptunaState::complete) complete.push_back(&trial);
  }
  Schema schema;
  for (Dimension dimension : dimensions) {
    const std::string name = dimension.path;
    if (!std::ranges::all_of(complete,
                             [&](const OptunaTrial* trial) { return value_named(*trial, name) != nullptr; })) {
      dimension.condition = inferred_condition(schema, complete, name);
      if (!dimension.condition) {
        dimension.condition = Condition{schema.size(), {1}};
        std::string toggle = name + ".enabled";
        while (std::ranges::find(dimensions, toggle, &Dimension::path) != dimensions.end()) toggle += '_';
        schema.add(Dimension(toggle, Categories{.labels = {false, true}}));
        for (OptunaTrial& trial : trials) trial.params.emplace_back(toggle, value_named(trial, name) != nullptr);
      }
    }
    schema.add(std::move(dimension));
  }
  return schema;
}

inline Outcome outcome_of(OptunaTrial trial, std::size_t objectives) {
  Outcome outcome = std::move(trial.outcome);
  for (const auto& [step, value] : trial.curve) outcome.curve.push_back({step, value});
  const bool named = !outcome.broken.empty();
  for (const auto& [name, amount] : trial.constraints) {
    const double excess = is_nan(amount) ? huge : std::min(amount, huge);
    if (!named && excess > std::max(outcome.excess, 0.0)) outcome.broken = name;
    outcome.excess = std::max(outcome.excess, excess);
  }
  if (trial.started && trial.ended) outcome.duration = *trial.ended - *trial.started;
  if (trial.state == OptunaState::pruned)
    outcome.values = outcome.curve.empty() ? Values() : Values{outcome.curve.back().value};
  if (trial.state == OptunaState::failed) {
    const auto* message = std::get_if<Value>(outcome.extras.find("error"));
    outcome.error = message != nullptr ? message->text() : "it failed in Optuna";
  } else if (trial.state == OptunaState::pruned && outcome.curve.empty()) {
    outcome.error = "it was pruned in Optuna without a report";
  } else {
    if (!fault_in(outcome.values).empty()) {
      outcome.error =
          fmt::format("it is {} in Optuna with the value {}, but hone counts a value that is not finite as a failure",
                      trial.state == OptunaState::pruned ? "pruned" : "complete", brief(outcome.values));
    }
    require(trial.state == OptunaState::pruned || outcome.values.size() == objectives,
            "a trial has {} values for {} objectives", outcome.values.size(), objectives);
  }
  outcome.state = !outcome.error.empty()               ? TrialState::failed
                  : trial.state == OptunaState::pruned ? TrialState::pruned
                                                       : TrialState::complete;
  return outcome;
}

inline std::size_t study_named(const std::vector<OptunaStudy>& studies, const std::string& wanted,
                               const std::string& file) {
  std::vector<std::size_t> matches;
  std::string names;
  for (std::size_t id = 0; id < studies.size(); ++id) {
    if (studies[id].deleted) continue;
    append_item(names, fmt::format("'{}'", studies[id].name));
    if (wanted.empty() || studies[id].name == wanted) matches.push_back(id);
  }
  require(!names.empty(), "{} holds no study", file);
  require(matches.size() == 1, "name one of the studies in {}: {}", file, names);
  return matches.front();
}

// A trial that ended before it had drawn all its parameters is no point of the space, and is left out.
inline void enter_optuna_trials(History& history, std::vector<OptunaTrial> trials, std::size_t objectives) {
  std::optional<Seconds> began;
  for (const OptunaTrial& trial : trials) {
    if (trial.started && (!began || *trial.started < *began)) began = trial.started;
  }
  for (OptunaTrial& trial : trials) {
    Point point;
    try {
      point = history.schema().locate(trial.params);
    } catch (const Error&) {
      if (trial.state == OptunaState::complete) throw;
      continue;
    }
    if (!history.schema().contains(point)) continue;
    const std::size_t number =
        history.start(std::move(point), 0, trial.started ? *trial.started - *began : Seconds{}).number;
    if (trial.state != OptunaState::running) history.finish(number, outcome_of(std::move(trial), objectives));
  }
}

}  // namespace detail

HONE_ON_USE Trials<Params> read_optuna_journal(const std::filesystem::path& path, const std::string& study_name) {
  std::ifstream in(path, std::ios::binary);
  if (!in) detail::fail("cannot open {}: {}", path.string(), std::generic_category().message(errno));
  detail::OptunaLog log(in, path.string());
  const std::size_t id = detail::study_named(log.studies, study_name, path.string());
  std::erase_if(log.trials, [&](const detail::OptunaTrial& trial) {
    return trial.study != id || trial.state == detail::OptunaState::waiting;
  });
  const detail::OptunaStudy& study = log.studies[id];
  return detail::untyped_trials(
      {.schema = detail::inferred_schema(log.trials), .directions = study.directions},
      [&](History& history) { detail::enter_optuna_trials(history, std::move(log.trials), study.directions.size()); });
}

}  // namespace hone
