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
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>
#include <hone/report/optuna_format.hpp>
#include <hone/storage/json_values.hpp>

namespace hone::detail {

struct OptunaTrial {
  std::size_t study = 0;
  OptunaState state = OptunaState::running;
  NamedValues params{};
  std::map<std::int64_t, double> curve{};
  Outcome outcome{};
  std::optional<Seconds> started{};
  std::optional<Seconds> ended{};
};

struct OptunaStudy {
  std::string name;
  std::vector<Direction> directions;
  bool deleted = false;
  std::map<std::string, Range> ranges{};  // wide enough for every trial
};

template <class Json>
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
        apply(parse_shallow<Json>(line));
      } catch (const std::exception& error) {
        fail("{} is not a sound Optuna journal, at line {}: {}", name, number, error.what());
      }
    }
  }

 private:
  using Convert = JsonValues<Json>;

  void apply(const Json& entry) {
    using enum OptunaOperation;
    const auto operation = static_cast<OptunaOperation>(Convert::template exact<int>(entry.at("op_code")));
    if (operation == create_study) return add_study(entry);
    if (operation == delete_study) studies.at(entry.at("study_id")).deleted = true;
    if (operation == create_trial) return add_trial(entry);
    if (operation < set_parameter || operation > set_system_attribute) return;
    OptunaTrial& trial = trials.at(entry.at("trial_id"));
    if (trial.state != OptunaState::running && trial.state != OptunaState::waiting) return;  // as Optuna does
    if (operation == set_parameter)
      add_parameter(trial, entry.at("param_name"), entry.at("distribution"), entry.at("param_value_internal"));
    if (operation == set_intermediate) trial.curve[entry.at("step")] = Convert::real(entry.at("intermediate_value"));
    if (operation == set_user_attribute) add_extras(trial, entry.at("user_attr"));
    if (operation == set_system_attribute) add_constraints(trial, entry.at("system_attr"));
    if (operation == set_state) update_state(trial, entry);
  }

  // `load_if_exists` logs the creation of a study that is there already, to no effect.
  void add_study(const Json& entry) {
    const std::string name = entry.at("study_name");
    if (std::ranges::any_of(studies, [&](const OptunaStudy& study) { return study.name == name && !study.deleted; }))
      return;
    studies.push_back({name, Convert::list(entry, "directions", [](const Json& code) {
                         return code == 2 ? Direction::maximize : Direction::minimize;
                       })});
  }

  // A trial that was added or enqueued comes whole.
  void add_trial(const Json& entry) {
    if (studies.at(entry.at("study_id")).deleted) return;
    OptunaTrial& trial = trials.emplace_back(OptunaTrial{.study = entry.at("study_id")});
    const auto members = [&](const char* key) { return entry.value(key, Json::object()); };
    const Json params = members("params");
    for (auto each = params.begin(); each != params.end(); ++each)
      add_parameter(trial, each.key(), entry.at("distributions").at(each.key()), *each);
    const Json curve = members("intermediate_values");
    for (auto each = curve.begin(); each != curve.end(); ++each)
      trial.curve[std::stoll(each.key())] = Convert::real(*each);
    add_extras(trial, members("user_attrs"));
    add_constraints(trial, members("system_attrs"));
    update_state(trial, entry);
  }

  static void update_state(OptunaTrial& trial, const Json& entry) {
    const auto given = [&](const char* key) { return entry.contains(key) && !entry.at(key).is_null(); };
    if (given("state")) trial.state = static_cast<OptunaState>(Convert::template exact<int>(entry.at("state")));
    if (given("value")) trial.outcome.values = {Convert::real(entry.at("value"))};
    if (given("values")) trial.outcome.values = Values(Convert::list(entry, "values", Convert::real));
    if (given("datetime_start")) trial.started = time_of(entry.at("datetime_start"));
    if (given("datetime_complete")) trial.ended = time_of(entry.at("datetime_complete"));
  }

  // Only differences are used, so the time zone does not matter.
  static Seconds time_of(const std::string& text) {
    require(text.size() >= 19, "'{}' is not a time", text);
    const auto part = [&](std::size_t at, std::size_t size) { return std::stoi(text.substr(at, size)); };
    const std::chrono::sys_days day = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
    const double fraction = text.size() >= 26 && text[19] == '.' ? part(20, 6) * 1e-6 : 0;
    return day.time_since_epoch() + Seconds(part(11, 2) * 3600 + part(14, 2) * 60 + part(17, 2) + fraction);
  }

  static Value label(const Json& choice) { return choice.is_null() ? Value("none") : Convert::value(choice); }

  void add_parameter(OptunaTrial& trial, const std::string& name, const std::string& distribution,
                     const Json& internal) {
    auto known = distributions_.find(distribution);
    if (known == distributions_.end())
      known = distributions_.emplace(distribution, range_of(parse_shallow<Json>(respell_numbers(distribution, false))))
                  .first;
    const Range& range = known->second;
    const auto* categories = std::get_if<Categories>(&range);
    std::erase_if(trial.params, [&](const auto& param) { return param.first == name; });
    trial.params.emplace_back(name, categories != nullptr
                                        ? categories->labels.at(Convert::template exact<std::size_t>(internal))
                                        : Convert::value(internal));
    Range& whole = studies[trial.study].ranges.try_emplace(name, range).first->second;
    if (whole == range) return;
    require(whole.index() == range.index() && categories == nullptr, "parameter '{}' changes its kind or its options",
            name);
    if (auto* reals = std::get_if<RealRange>(&whole)) {
      const auto& more = std::get<RealRange>(range);
      *reals = {.low = std::min(reals->low, more.low),
                .high = std::max(reals->high, more.high),
                .log = reals->log && more.log};
    } else {
      auto& integers = std::get<IntegerRange>(whole);
      const auto& more = std::get<IntegerRange>(range);
      integers = {integers_in_order(integers.low, more.low) ? integers.low : more.low,
                  integers_in_order(integers.high, more.high) ? more.high : integers.high, 1, integers.log && more.log};
    }
  }

  static Range range_of(const Json& distribution) {
    const std::string kind = distribution.at("name");
    const Json& fields = distribution.at("attributes");
    if (kind == "CategoricalDistribution") return Categories{Convert::list(fields, "choices", label)};
    if (kind == "IntDistribution") {
      return IntegerRange{Convert::value(fields.at("low")), Convert::value(fields.at("high")), fields.at("step"),
                          fields.at("log")};
    }
    require(kind == "FloatDistribution", "hone does not know {}", kind);
    RealRange range{.low = fields.at("low"), .high = fields.at("high"), .log = fields.at("log")};
    if (!fields.at("step").is_null()) range.step = Convert::real(fields.at("step"));
    return range;
  }

  // What is neither a scalar nor a list of numbers is kept as its JSON text.
  static void add_extras(OptunaTrial& trial, const Json& attributes) {
    const auto is_real = [](const Json& json) {
      return json.is_number() || (json.is_object() && json.size() == 1 && json.contains("real"));
    };
    for (auto each = attributes.begin(); each != attributes.end(); ++each) {
      const bool plain = each->is_array() ? std::all_of(each->begin(), each->end(), is_real)
                                          : is_real(*each) || each->is_string() || each->is_boolean();
      trial.outcome.extras.set(each.key(),
                               plain ? Convert::extra(*each) : Value(respell_numbers(json_text(*each), true)));
    }
  }

  static void add_constraints(OptunaTrial& trial, const Json& attributes) {
    if (!attributes.contains("constraints") || !attributes.at("constraints").is_array()) return;
    for (const double excess : Convert::list(attributes, "constraints", Convert::real)) {
      trial.outcome.excess = std::max(trial.outcome.excess, is_nan(excess) ? huge : std::min(excess, huge));
    }
  }

  std::map<std::string, Range> distributions_;  // by their text
};

}  // namespace hone::detail
