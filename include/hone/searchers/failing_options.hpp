// Keeps a searcher that has no model of failures away from options that always fail.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/mutation.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// The options that one proposal is to avoid.
class AvoidedOptions {
 public:
  void add(std::size_t d, std::uint64_t level) { options_.push_back({d, level}); }

  bool contains(std::size_t d, std::uint64_t level) const {
    return std::find(options_.begin(), options_.end(), Option{d, level}) != options_.end();
  }

  // The point, with another option in place of each of these.
  Point replaced_in(const Schema& schema, Point point, Rng& rng) const {
    constexpr int most_draws = 16;
    for (const auto& [d, level] : options_) {  // ascending, so a parameter that a change activates comes later
      for (int draw = 0; draw < most_draws && schema.active(point, d) && contains(d, point[d].level()); ++draw)
        point = with_coordinate(schema, point, d, nudge(schema[d], point[d], 0, rng), rng);
    }
    return point;
  }

 private:
  struct Option {
    std::size_t dimension;
    std::uint64_t level;

    friend bool operator==(const Option&, const Option&) = default;
  };

  std::vector<Option> options_;
};

// Counts how the finished trials with each option ended.
class FailingOptions {
 public:
  explicit FailingOptions(const Schema& schema) {
    for (std::size_t d = 0; d < schema.size(); ++d) {
      if (schema[d].categorical()) choices_.push_back({d, std::vector<Tally>(schema[d].last_level() + 1)});
    }
  }

  // An option is suspect if it has only ever failed, while another of its choice has worked. Something else may have
  // been at fault, so after k failures it is still allowed with a chance of 1 / (k + 1)².
  AvoidedOptions draw_avoided(const History& history, Rng& rng) {
    update(history);
    AvoidedOptions avoided;
    for (const ChoiceTally& choice : choices_) {
      if (!choice.has_worked || !choice.has_failed) continue;
      for (std::size_t level = 0; level < choice.options.size(); ++level) {
        const Tally& option = choice.options[level];
        if (option.failures > 0 && !option.has_worked && !rng.chance(1 / square(option.failures + 1)))
          avoided.add(choice.dimension, level);
      }
    }
    return avoided;
  }

 private:
  struct Tally {
    double failures = 0;
    bool has_worked = false;
  };

  struct ChoiceTally {
    std::size_t dimension;
    std::vector<Tally> options;
    bool has_worked = false;
    bool has_failed = false;
  };

  void update(const History& history) {
    for (; seen_ < history.finished().size(); ++seen_) {
      const Record& trial = history[history.finished()[seen_]];
      const bool failed = history.standing(trial).tier == Standing::Tier::failed;
      for (ChoiceTally& choice : choices_) {
        if (!history.schema().active(trial.point, choice.dimension)) continue;
        Tally& option = choice.options[trial.point[choice.dimension].level()];
        if (failed) {
          option.failures += 1;
          choice.has_failed = true;
        } else {
          option.has_worked = choice.has_worked = true;
        }
      }
    }
  }

  std::vector<ChoiceTally> choices_;
  std::size_t seen_ = 0;
};

}  // namespace hone::detail
