// A study with every kind of parameter and of outcome, for whatever stores or carries trials.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <hone/searchers/tpe.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

inline hone::Space<hone::Params> rich_space() {
  return hone::Space{hone::param("rate", hone::Real{1e-5, 0.1}.log()),
                     hone::param("big", hone::Int{std::uint64_t{1} << 63, ~std::uint64_t{0}}.step(3)),
                     hone::param("kind", hone::Choice{"naïve", "a \"b\"", "nan"}.weights({1, 2, 3})),
                     hone::param("shift", hone::Normal{0, 1}.step(0.1)).when("kind", "naïve", "nan"),
                     hone::param("size", hone::Choice{hone::option("small", -1), hone::option("large", 9)}),
                     hone::param("drop", hone::Optional{hone::Real{0.1F, 0.5F}})};
}

inline double rich_objective(const hone::Params& p, hone::TrialContext& trial) {
  const std::size_t turn = trial.number() % 7;
  trial.report(1, turn == 2 ? 100 : std::nan(""));
  if (trial.stop_requested()) return 0;
  if (turn == 3) throw std::runtime_error("two\nlines");
  trial.set("text", "inf");
  trial.set("seed", trial.seed());
  trial.set("flag", true);
  if (turn == 1) {
    trial.set_validation({.score = 0.5,
                          .test = {{"r2", 0.5, 0.25, {0.25, 0.75}}, {"pooled", std::nan("")}},
                          .train = {{"r2", 1, 0, {1, 1}}},
                          .fit_seconds = {2, 3},
                          .score_seconds = {4, 5},
                          .warnings = {"few rows", "a tie"}});
  }
  trial.set("series", std::vector{0.1, -std::numeric_limits<double>::infinity()});
  trial.constrain("memory", turn == 4 ? 3 : 1, 2);
  return turn == 5 ? std::numeric_limits<double>::infinity()
                   : std::abs(std::log(p.get<double>("rate")) + 5) + p.get_or("shift", 0.5);
}

struct PrunesAtHundred {
  static bool should_prune(const hone::History& /*history*/, const hone::Record& trial) {
    return trial.curve.back().value == 100;
  }
};

inline hone::Trials<hone::Params> rich_study(hone::Options options,
                                             const hone::AnySearcher& searcher = hone::Tpe{.initial_trials = 2}) {
  options.pruner = PrunesAtHundred{};
  return hone::Study(rich_space(), searcher, options).run(rich_objective);
}

inline std::string text_of(const hone::Validation& validation) {
  std::string text =
      fmt::format(" {} fit {} score {} warn {}", validation.score, fmt::join(validation.fit_seconds, ","),
                  fmt::join(validation.score_seconds, ","), fmt::join(validation.warnings, ","));
  for (const auto* side : {&validation.test, &validation.train}) {
    for (const auto& [metric, mean, deviation, folds] : *side)
      text += fmt::format(" {} {} {} {}", metric, mean, deviation, fmt::join(folds, ","));
    text += ';';
  }
  return text;
}

// All that a trial holds, apart from times and workers, as text.
inline std::vector<std::string> essence(const hone::Results& trials) {
  std::vector<std::string> lines;
  for (std::size_t number = 0; number < trials.size(); ++number) {
    const hone::Record& trial = trials.history()[number];
    std::string& line = lines.emplace_back(fmt::format("{} {} {} {} {}", trials.describe(trial), to_string(trial.state),
                                                       trial.value, trial.error, trial.excess));
    for (const double value : trial.values) line += fmt::format(" {}", value);
    for (const auto& [step, value] : trial.curve) line += fmt::format(" {}:{}", step, value);
    if (trial.validation) line += text_of(*trial.validation);
    for (const auto& [name, item] : trial.extras) {
      if (const auto* value = std::get_if<hone::Value>(&item)) {
        line += fmt::format(" {}={}", name, value->quoted());
      } else {
        for (const double element : std::get<hone::Extras::Series>(item)) line += fmt::format(" {}[{}]", name, element);
      }
    }
  }
  return lines;
}
