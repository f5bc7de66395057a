// Optuna's distributions, and the one range that holds all that a study did with a parameter.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <hone/report/optuna_format.hpp>
#include <hone/schema/dimension.hpp>
#include <hone/schema/range.hpp>
#include <hone/storage/json_values.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// One choice of a categorical distribution, which may be any JSON.
struct OptunaChoice {
  std::string spelling;        // as Python writes it, so that 1 and 1.0 differ
  std::optional<Value> value;  // empty for what is no Value: None, NaN, a list or a dict
};

struct OptunaDistribution {
  enum class Kind { real, integer, categorical };

  Kind kind = Kind::real;
  Value low = 0;
  Value high = 0;
  std::optional<Value> step{};
  bool log = false;
  std::vector<OptunaChoice> choices{};

  // Optuna lets the bounds and the step of a parameter change between trials, but nothing else.
  bool compatible_with(const OptunaDistribution& other) const {
    return kind == other.kind && log == other.log &&
           std::ranges::equal(choices, other.choices, [](const OptunaChoice& a, const OptunaChoice& b) {
             return a.spelling == b.spelling || (a.value && a.value == b.value);
           });
  }
};

inline OptunaDistribution parse_optuna_distribution(const std::string& text) {
  using enum OptunaDistribution::Kind;
  const Json json = parse_shallow(respell_numbers(text, false));
  const std::string name = json.at("name");
  const Json& fields = json.at("attributes");
  if (name == "CategoricalDistribution") {
    return {.kind = categorical,
            .choices = json::list(fields, "choices", [](const Json& choice) {
              OptunaChoice parsed{respell_numbers(json_text(choice), true), std::nullopt};
              if (choice.is_primitive() ? !choice.is_null() : parsed.spelling.ends_with("Infinity"))
                parsed.value = json::value(choice);
              return parsed;
            })};
  }
  // Those named Uniform are Optuna 2's, which later versions still read.
  require(name == "FloatDistribution" || name == "IntDistribution" || name.ends_with("UniformDistribution"),
          "hone does not know {}", name);
  OptunaDistribution parsed{.kind = name.starts_with("Int") ? integer : real,
                            .low = json::value(fields.at("low")),
                            .high = json::value(fields.at("high")),
                            .log = fields.value("log", name.find("Log") != std::string::npos)};
  if (const Json step = fields.value("step", fields.value("q", Json())); !step.is_null())
    parsed.step = json::value(step);
  return parsed;
}

// A parameter of one trial. `internal` is the number itself, or the index of a choice.
struct OptunaDraw {
  const OptunaDistribution* distribution;
  Value internal;
};

// One parameter over a whole study. Bounds can change between trials, and an enqueued value may lie outside them or
// between two steps, so the range is widened and its step made finer until it holds every value.
class OptunaParameter {
 public:
  explicit OptunaParameter(const std::vector<OptunaDraw>& draws) {
    std::set<const OptunaDistribution*> seen;
    for (const OptunaDraw& draw : draws) {
      if (seen.insert(draw.distribution).second) distributions_.push_back(draw.distribution);
      if (draw.distribution->choices.empty()) numbers_.push_back(number(draw));
    }
    const bool numeric = numbers_.size() == draws.size() && std::ranges::all_of(numbers_, [](const Value& value) {
                           return is_finite(nearest_double(value));
                         });
    if (!numeric) {
      range_ = categories(draws);
      return;
    }
    for (const OptunaDistribution* distribution : distributions_)
      numbers_.insert(numbers_.end(), {distribution->low, distribution->high});
    const std::optional<IntegerRange> whole = integers();
    range_ = whole ? Range(*whole) : Range(reals());
  }

  const Range& range() const { return range_; }

  // What the draw is called in the range.
  Value value(const OptunaDraw& draw) const {
    if (std::holds_alternative<Categories>(range_)) return labels_.at(choice(draw).spelling);
    return std::holds_alternative<RealRange>(range_) ? Value(nearest_double(number(draw))) : number(draw);
  }

 private:
  static double nearest_double(const Value& value) {
    return value.visit([]<class Held>([[maybe_unused]] const Held& held) {
      if constexpr (Number<Held>) return static_cast<double>(held);
      return not_a_number;
    });
  }

  static Value number(const OptunaDraw& draw) {
    const bool truncated =
        draw.distribution->kind == OptunaDistribution::Kind::integer && draw.internal.kind() == Value::Kind::real;
    return truncated ? Value(std::trunc(nearest_double(draw.internal))) : draw.internal;
  }

  static OptunaChoice choice(const OptunaDraw& draw) {
    if (!draw.distribution->choices.empty()) return draw.distribution->choices[*draw.internal.as<std::size_t>()];
    const Value value = number(draw);
    return {value.text(), is_nan(nearest_double(value)) ? std::nullopt : std::optional(value)};
  }

  bool all_log() const { return std::ranges::all_of(distributions_, &OptunaDistribution::log); }

  // Empty unless all are integers that one 64-bit type holds.
  std::optional<IntegerRange> integers() const {
    std::uint64_t step = 0;
    for (const OptunaDistribution* distribution : distributions_) {
      if (distribution->kind != OptunaDistribution::Kind::integer) return std::nullopt;
      step = std::gcd(step, distribution->step.value_or(1).as<std::uint64_t>().value_or(1));
    }
    IntegerRange range{distributions_.front()->low, distributions_.front()->high};
    for (const Value& value : numbers_) {
      if (!integer_bits(value)) return std::nullopt;
      if (!integers_in_order(range.low, value)) range.low = value;
      if (!integers_in_order(value, range.high)) range.high = value;
    }
    if (is_negative(range.low) && !range.high.as<std::int64_t>()) return std::nullopt;
    for (const Value& value : numbers_) step = std::gcd(step, *integer_bits(value) - *integer_bits(range.low));
    range.step = step;
    range.log = all_log() && integers_in_order(1, range.low);
    return range;
  }

  RealRange reals() const {
    const auto [low, high] = std::ranges::minmax(numbers_, {}, nearest_double);
    RealRange range{.low = nearest_double(low), .high = nearest_double(high)};
    range.log = all_log() && range.low > 0;
    const std::optional<Value>& step = distributions_.front()->step;
    if (!step || nearest_double(*step) < 1e-12 * std::max(-range.low, range.high)) return range;
    RealRange stepped = range;
    stepped.step = nearest_double(*step);
    const Dimension lattice("", stepped);
    const bool on_steps = std::ranges::all_of(numbers_, [&](const Value& x) { return lattice.find(x).has_value(); });
    return on_steps ? stepped : range;
  }

  // Labels must differ. Text, bools and integers keep their own, and any other that clashes is turned into text.
  Categories categories(const std::vector<OptunaDraw>& draws) {
    std::vector<OptunaChoice> choices;
    std::set<std::string> spellings;
    const auto add = [&](const OptunaChoice& each) {
      if (spellings.insert(each.spelling).second) choices.push_back(each);
    };
    for (const OptunaDistribution* distribution : distributions_) std::ranges::for_each(distribution->choices, add);
    for (const OptunaDraw& draw : draws) add(choice(draw));

    std::set<std::string> taken;
    for (const bool first_pick : {true, false}) {
      for (const auto& [spelling, value] : choices) {
        if (first_pick != (value && value->kind() != Value::Kind::real)) continue;
        Value label = value.value_or(spelling == "null" ? "none" : spelling);
        const std::string text = spelling == "null" ? "None" : spelling;
        for (int attempt = 1; !taken.insert(identity(label)).second; ++attempt)
          label = attempt == 1 ? text : fmt::format("{} ({})", text, attempt);
        labels_.emplace(spelling, label);
      }
    }
    Categories all;
    for (const OptunaChoice& each : choices) all.labels.push_back(labels_.at(each.spelling));
    return all;
  }

  // The same for equal values, such as 0, 0.0 and -0.0.
  static std::string identity(const Value& label) {
    const std::optional<std::int64_t> integer = label.as<std::int64_t>();
    return integer ? std::to_string(*integer) : label.quoted();
  }

  std::vector<const OptunaDistribution*> distributions_;
  std::vector<Value> numbers_;
  std::map<std::string, Value> labels_;  // by spelling
  Range range_;
};

}  // namespace hone::detail
