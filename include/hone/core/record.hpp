// A trial without its C++ type.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/point.hpp>
#include <hone/core/small_vector.hpp>
#include <hone/core/value.hpp>

namespace hone {

using Seconds = std::chrono::duration<double>;

enum class TrialState : std::uint8_t { running, complete, pruned, failed, interrupted };

constexpr std::string_view to_string(TrialState state) {
  return std::array{"running", "complete", "pruned", "failed", "interrupted"}[static_cast<std::size_t>(state)];
}

// One for each objective.
using Values = detail::SmallVector<double, 1>;

struct Report {
  std::int64_t step = 0;
  double value = 0;

  friend bool operator==(const Report&, const Report&) = default;
};

// Named results beside the score, in the order in which they were first set.
class Extras {
 public:
  using Series = std::vector<double>;
  using Item = std::variant<Value, Series>;

  // Inlined, it makes g++ 12 warn in users' code about a series that is not there.
  template <class = OnUse>
  [[gnu::noinline]] void set(std::string name, Item item) {
    const auto known = std::ranges::find(items_, name, &Entry::first);
    if (known == items_.end()) {
      items_.emplace_back(std::move(name), std::move(item));
    } else {
      known->second = std::move(item);
    }
  }

  const Item* find(std::string_view name) const {
    const auto known = std::ranges::find(items_, name, &Entry::first);
    return known == items_.end() ? nullptr : &known->second;
  }

  bool contains(std::string_view name) const { return find(name) != nullptr; }

  // T is a bool, a number, std::string or std::vector<double>.
  template <class T>
  T get(std::string_view name) const {
    const Item* item = find(name);
    detail::require(item != nullptr, "the trial has no extra result '{}'", name);
    if constexpr (std::same_as<T, Series>) {
      if (const auto* series = std::get_if<Series>(item)) return *series;
    } else if (const auto* value = std::get_if<Value>(item)) {
      if (auto wanted = value->as<T>()) return *std::move(wanted);
    }
    detail::fail("the extra result '{}' does not fit the type that was asked for", name);
  }

  bool empty() const { return items_.empty(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  friend bool operator==(const Extras&, const Extras&) = default;

 private:
  using Entry = std::pair<std::string, Item>;
  std::vector<Entry> items_;
};

// What an evaluation came to. This is all that crosses back from a worker.
struct Outcome {
  TrialState state = TrialState::running;
  bool fatal = false;  // the failure ends the whole search
  Values values{};     // with the user's sign; a pruned trial has its last report here
  std::string error{};
  std::vector<Report> curve{};
  Extras extras{};
  double excess = -huge;  // the most by which a measured constraint passed its limit, as a share of the limit
  Seconds duration{};

  bool feasible() const { return excess <= 0; }

  // Only such a trial can be the best.
  bool succeeded() const { return state == TrialState::complete && feasible(); }
};

struct Record : Outcome {
  std::size_t number = 0;
  Point point{};
  double value = not_a_number;  // the first of `values`, if the trial is complete or pruned
  Seconds started{};            // since the study began
  int worker = 0;
};

}  // namespace hone
