// Replays Optuna's journal into the studies that it holds.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>
#include <hone/report/optuna_distribution.hpp>
#include <hone/report/optuna_format.hpp>
#include <hone/storage/json_values.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

struct OptunaTrial {
  std::size_t study = 0;
  OptunaState state = OptunaState::running;
  std::vector<std::pair<std::string, OptunaDraw>> draws{};
  NamedValues params{};                         // the draws, once the study's ranges are known
  std::map<std::string, double> constraints{};  // broken if above 0
  std::map<std::int64_t, double> curve{};
  Outcome outcome{};
  std::optional<Seconds> started{};
  std::optional<Seconds> ended{};
};

struct OptunaStudy {
  std::string name;
  std::vector<Direction> directions;
  bool deleted = false;
  std::map<std::string, const OptunaDistribution*> first_distributions{};  // by parameter
};

template <class... OnUse>
class OptunaLog {
 public:
  std::vector<OptunaStudy> studies;
  std::vector<OptunaTrial> trials;

  // A last line without its end is still being written.
  OptunaLog(std::istream& in, const std::string& name) {
    std::size_t number = 0;
    for (std::string line; std::getline(in, line);) {
      ++number;
      if (may_hold_bare_words(line)) line = respell_numbers(line, false);
      if (line.empty() || line == "\r" || (in.eof() && number > 1 && !Json::accept(line))) continue;
      try {
        apply(parse_shallow(line));
      } catch (const std::exception& error) {
        fail("{} is not a sound Optuna journal, at line {}: {}", name, number, error.what());
      }
    }
  }

 private:
  // A worker logs an operation before it checks it, so the file also holds those that Optuna rejected.
  // Every reader skips them.
  void apply(const Json& entry) {
    using enum OptunaOperation;
    const auto operation = static_cast<OptunaOperation>(json::exact<int>(entry.at("op_code")));
    if (operation == create_study) return add_study(entry);
    if (operation == delete_study || operation == create_trial) {
      OptunaStudy* study = subject(studies, entry, "study_id");
      if (study == nullptr || study->deleted) return;
      if (operation == create_trial) return add_trial(entry);
      study->deleted = true;
    }
    if (operation < set_parameter || operation > set_system_attribute) return;
    OptunaTrial* trial = subject(trials, entry, "trial_id");
    if (trial == nullptr || (trial->state != OptunaState::running && trial->state != OptunaState::waiting)) return;
    if (operation == set_parameter) suggest(*trial, entry);
    if (operation == set_intermediate) trial->curve[entry.at("step")] = json::real(entry.at("intermediate_value"));
    if (operation == set_user_attribute) add_extras(*trial, entry.at("user_attr"));
    if (operation == set_system_attribute) add_constraints(*trial, entry.at("system_attr"));
    if (operation == set_state && !(trial->state == OptunaState::running && entry.at("state") == 0))
      update_state(*trial, entry);
  }

  // Null if a worker named one that does not exist.
  template <class Item>
  static Item* subject(std::vector<Item>& items, const Json& entry, const char* key) {
    const auto id = json::value(entry.at(key)).as<std::size_t>();
    if (id && *id < items.size()) return &items[*id];
    require(entry.contains("worker_id"), "its {} is unknown", key);
    return nullptr;
  }

  // `load_if_exists` logs the creation of a study that is there already, to no effect.
  void add_study(const Json& entry) {
    const std::string name = entry.at("study_name");
    if (std::ranges::any_of(studies, [&](const OptunaStudy& study) { return study.name == name && !study.deleted; }))
      return;
    studies.push_back({name, json::list(entry, "directions", [](const Json& code) {
                         return code == 2 ? Direction::maximize : Direction::minimize;
                       })});
  }

  // A trial that was added or enqueued comes whole.
  void add_trial(const Json& entry) {
    OptunaTrial& trial = trials.emplace_back(OptunaTrial{.study = entry.at("study_id")});
    const auto members = [&](const char* key) { return entry.value(key, Json::object()); };
    const Json params = members("params");
    for (auto each = params.begin(); each != params.end(); ++each)
      add_draw(trial, each.key(), distribution(entry.at("distributions").at(each.key())), *each);
    const Json curve = members("intermediate_values");
    for (auto each = curve.begin(); each != curve.end(); ++each)
      trial.curve[std::stoll(each.key())] = json::real(*each);
    add_extras(trial, members("user_attrs"));
    add_constraints(trial, members("system_attrs"));
    update_state(trial, entry);
  }

  static void update_state(OptunaTrial& trial, const Json& entry) {
    const auto given = [&](const char* key) { return entry.contains(key) && !entry.at(key).is_null(); };
    if (given("state")) trial.state = static_cast<OptunaState>(json::exact<int>(entry.at("state")));
    if (given("value")) trial.outcome.values = {json::real(entry.at("value"))};
    if (given("values")) trial.outcome.values = Values(json::list(entry, "values", json::real));
    if (given("datetime_start")) trial.started = time_of(entry.at("datetime_start"));
    if (given("datetime_complete")) trial.ended = time_of(entry.at("datetime_complete"));
  }

  // Optuna 5 adds an offset. Without one the zone is unknown, which does no harm to differences.
  static Seconds time_of(const std::string& text) {
    require(text.size() >= 19, "'{}' is not a time", text);
    const auto part = [&](std::size_t at, std::size_t size) { return std::stoi(text.substr(at, size)); };
    const std::chrono::sys_days day = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    const double fraction = text.size() >= 26 && text[19] == '.' ? part(20, 6) * 1e-6 : 0;
    const std::size_t sign = text.find_first_of("+-", 19);
    const int offset =
        sign == std::string::npos ? 0 : (text[sign] == '-' ? -1 : 1) * (part(sign + 1, 2) * 60 + part(sign + 4, 2));
    return day.time_since_epoch() + Seconds(part(11, 2) * 3600 + (part(14, 2) - offset) * 60 + part(17, 2) + fraction);
  }

  const OptunaDistribution& distribution(const std::string& text) {
    auto known = distributions_.find(text);
    if (known == distributions_.end()) known = distributions_.emplace(text, parse_optuna_distribution(text)).first;
    return known->second;
  }

  void suggest(OptunaTrial& trial, const Json& entry) {
    const std::string name = entry.at("param_name");
    const OptunaDistribution& given = distribution(entry.at("distribution"));
    const auto& firsts = studies[trial.study].first_distributions;
    const auto first = firsts.find(name);
    if (first == firsts.end() || first->second == &given || first->second->compatible_with(given))
      add_draw(trial, name, given, entry.at("param_value_internal"));
  }

  void add_draw(OptunaTrial& trial, const std::string& name, const OptunaDistribution& from, const Json& internal) {
    if (from.kind == OptunaDistribution::Kind::categorical) {
      require(json::exact<std::size_t>(internal) < from.choices.size(), "parameter '{}' has no choice {}", name,
              json_text(internal));
    }
    studies[trial.study].first_distributions.try_emplace(name, &from);
    std::erase_if(trial.draws, [&](const auto& draw) { return draw.first == name; });
    trial.draws.emplace_back(name, OptunaDraw{&from, json::value(internal)});
  }

  // What is neither a scalar nor a list of numbers is kept as its JSON text.
  static void add_extras(OptunaTrial& trial, const Json& attributes) {
    const auto is_real = [](const Json& json) {
      return json.is_number() || (json.is_object() && json.size() == 1 && json.contains("real"));
    };
    for (auto each = attributes.begin(); each != attributes.end(); ++each) {
      const bool plain = each->is_array() ? std::all_of(each->begin(), each->end(), is_real)
                                          : is_real(*each) || each->is_string() || each->is_boolean();
      trial.outcome.extras.set(each.key(), plain ? json::extra(*each) : Value(respell_numbers(json_text(*each), true)));
    }
  }

  // A sampler's `constraints_func` leaves a list, and Optuna 5's `set_constraint` an attribute for each name.
  static void add_constraints(OptunaTrial& trial, const Json& attributes) {
    constexpr std::string_view prefix = "constraints:";
    for (auto each = attributes.begin(); each != attributes.end(); ++each) {
      if (each.key().starts_with(prefix)) trial.constraints[each.key().substr(prefix.size())] = json::real(*each);
      if (each.key() == broken_attribute) trial.outcome.broken = each->get<std::string>();
      if (each.key() != "constraints" || !each->is_array()) continue;
      for (std::size_t i = 0; i < each->size(); ++i)
        trial.constraints[fmt::format("constraints[{}]", i)] = json::real(each->at(i));
    }
  }

  std::map<std::string, OptunaDistribution> distributions_;  // by their text; draws point into it
};

}  // namespace hone::detail
