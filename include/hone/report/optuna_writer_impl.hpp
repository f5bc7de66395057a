#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <hone/report/optuna_format.hpp>
#include <hone/report/optuna_writer.hpp>
#include <hone/storage/json.hpp>
#include <hone/storage/json_values.hpp>
#include <hone/support/config.hpp>
#include <hone/support/write_file.hpp>

namespace hone {
namespace detail {

template <class... OnUse>
class OptunaWriter {
 public:
  OptunaWriter(const Results& trials, std::ostream& out) : history_(&trials.history()), out_(&out) {
    Seconds length{};
    for (std::size_t number = 0; number < history_->size(); ++number) {
      const Record& trial = (*history_)[number];
      length = std::max(length, trial.started + trial.duration);
      constrained_ = constrained_ || trial.measured_a_constraint() || trial.forbidden;
    }
    began_ = std::chrono::system_clock::now().time_since_epoch() - length;
    for (const Dimension& dimension : trials.schema()) {
      distributions_.push_back(
          json_text(std::visit([&](const auto& range) { return distribution(dimension, range); }, dimension.range())));
    }
  }

  void write(const std::string& name) {
    Json directions = Json::array();
    for (std::size_t k = 0; k < std::max<std::size_t>(1, history_->objectives()); ++k) {
      directions.push_back(history_->problem().directions[k] == Direction::minimize ? 1 : 2);
    }
    put(OptunaOperation::create_study, {{"study_name", name}, {"directions", directions}});
    for (std::size_t number = 0; number < history_->size(); ++number) write((*history_)[number]);
  }

 private:
  // Optuna takes a step or a log scale, but not both, and has no normal distribution.
  static Json distribution(const Dimension& dimension, const RealRange& range) {
    const auto end = [&](std::uint64_t level, double bound) {
      return range.step ? dimension.number(Coordinate::at_level(level)) : bound;
    };
    const bool stepped = range.step && !range.single_precision && !range.log;
    const double low = end(0, range.low);
    return {{"name", "FloatDistribution"},
            {"attributes",
             {{"low", low},
              {"high", end(dimension.last_level(), range.high)},
              {"log", range.log && low > 0},
              {"step", stepped ? Json(*range.step) : Json()}}}};
  }

  static Json distribution(const Dimension& dimension, const IntegerRange& range) {
    const Value high = dimension.value(Coordinate::at_level(dimension.last_level()));
    return {{"name", "IntDistribution"},
            {"attributes",
             {{"low", json::from_value(range.low)},
              {"high", json::from_value(high)},
              {"log", range.log && range.step == 1},
              {"step", range.step}}}};
  }

  static Json distribution(const Dimension& /*dimension*/, const Categories& categories) {
    const auto choice = [](const Value& label) {
      return is_finite(label.as<double>().value_or(0)) ? json::from_value(label) : Json(label.text());
    };
    return {{"name", "CategoricalDistribution"},
            {"attributes", {{"choices", json::from_list(categories.labels, choice)}}}};
  }

  std::string time_at(Seconds offset) const {
    const auto micros = std::chrono::duration_cast<std::chrono::microseconds>(began_ + offset).count();
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:06}+00:00", fmt::gmtime(static_cast<std::time_t>(micros / 1'000'000)),
                       micros % 1'000'000);
  }

  void put(OptunaOperation operation, Json fields) {
    fields["op_code"] = static_cast<int>(operation);
    fields["worker_id"] = "hone";
    *out_ << respell_numbers(json_text(fields), true) << '\n';
  }

  static OptunaState state_of(const Record& trial) {
    if (trial.set_aside) return OptunaState::failed;
    return trial.state == TrialState::running    ? OptunaState::running
           : trial.state == TrialState::complete ? OptunaState::complete
           : trial.state == TrialState::pruned   ? OptunaState::pruned
                                                 : OptunaState::failed;
  }

  // Above 0 for a trial that must not win. Once any trial has this, Optuna 4 takes a complete one without for
  // infeasible.
  std::optional<double> constraint(const Record& trial) const {
    if (trial.forbidden && trial.feasible()) return 1;
    if (trial.measured_a_constraint()) return trial.excess;
    return constrained_ && trial.succeeded() ? std::optional(0.0) : std::nullopt;
  }

  void write(const Record& trial) {
    using enum OptunaOperation;
    const OptunaState state = state_of(trial);
    const auto about_trial = [&](OptunaOperation operation, Json fields) {
      fields["trial_id"] = trial.number;
      put(operation, std::move(fields));
    };
    // Optuna 4's timeline subtracts a running trial's start from a time without a zone, and throws if it has one.
    put(create_trial,
        {{"study_id", 0}, {"datetime_start", state == OptunaState::running ? Json() : Json(time_at(trial.started))}});
    const Schema& schema = history_->schema();
    for (std::size_t d = 0; d < schema.size(); ++d) {
      if (!schema.active(trial.point, d)) continue;
      const Value internal = schema[d].categorical() ? trial.point[d].level() : schema[d].value(trial.point[d]);
      about_trial(set_parameter, {{"param_name", schema[d].path},
                                  {"param_value_internal", json::from_value(internal)},
                                  {"distribution", distributions_[d]}});
    }
    for (const auto& [step, value] : trial.curve)
      about_trial(set_intermediate, {{"step", step}, {"intermediate_value", json::from_real(value)}});
    const auto attribute = [&](const std::string& name, const Json& value) {
      about_trial(set_user_attribute, {{"user_attr", Json::object({{name, value}})}});
    };
    for (const auto& [name, item] : trial.extras) attribute(name, json::from_extra(item));
    if (state == OptunaState::failed)
      attribute("error", trial.error.empty() ? std::string(status_of(trial)) : trial.error);
    if (const std::optional<double> amount = constraint(trial))
      about_trial(set_system_attribute, {{"system_attr", {{"constraints", Json::array({*amount})}}}});
    if (!trial.feasible() || trial.forbidden) {
      const std::string name = trial.feasible() ? "where" : trial.broken;
      about_trial(set_system_attribute, {{"system_attr", Json::object({{std::string(broken_attribute), name}})}});
    }
    if (state == OptunaState::running) return;

    const bool scored = state == OptunaState::complete || (state == OptunaState::pruned && history_->objectives() <= 1);
    about_trial(set_state, {{"state", static_cast<int>(state)},
                            {"values", scored ? json::from_list(trial.values, json::from_real) : Json()},
                            {"datetime_complete", time_at(trial.started + trial.duration)}});
  }

  const History* history_;
  std::ostream* out_;
  Seconds began_{};
  bool constrained_ = false;
  std::vector<std::string> distributions_;
};

}  // namespace detail

HONE_ON_USE void write_optuna_journal(const Results& trials, const std::filesystem::path& path,
                                      const std::string& study_name) {
  detail::write_file(path, [&](std::ostream& out) { detail::OptunaWriter(trials, out).write(study_name); });
}

}  // namespace hone
