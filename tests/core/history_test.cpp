#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/support/random.hpp>

#include "support/catch.hpp"

TEST_CASE("with repeats, the best trial is always at the lowest mean among the points whose runs mostly succeed") {
  hone::Problem problem{.repeats = true};
  problem.schema.add(hone::Dimension("n", hone::IntegerRange{.low = 0, .high = 39}));
  hone::History history(problem);
  hone::Rng rng(5);
  struct Total {
    double sum = 0;
    double count = 0;
    std::size_t first = 0;
  };
  std::map<std::uint64_t, Total> totals;
  std::map<std::uint64_t, double> failures;
  while (history.finished().size() < 600) {
    history.start(problem.schema.sample(rng));
    if (history.pending().size() < 4) continue;
    const hone::Record& trial = history[history.pending()[rng.below(4)]];
    if (rng.chance(0.3) && !totals.empty()) {
      history.finish(trial.number, {.state = hone::TrialState::failed});
      ++failures[trial.point[0].level()];
    } else {
      history.finish(trial.number, {.state = hone::TrialState::complete, .values = {rng.normal()}});
      Total& total = totals.try_emplace(trial.point[0].level(), Total{.first = trial.number}).first->second;
      total.sum += trial.value;
      ++total.count;
    }
    const auto best = std::ranges::min_element(totals, {}, [&](const auto& each) {
      const double failed = failures[each.first] / (failures[each.first] + each.second.count);
      return std::pair(failed < 0.5 ? 0 : failed, each.second.sum / each.second.count);
    });
    REQUIRE(history.best()->number == best->second.first);
    REQUIRE(history.top(1) == std::vector{best->second.first});
  }
  CHECK(history.top(100).size() == totals.size());
  CHECK(hone::History(history).best()->number == history.best()->number);
}

TEST_CASE("the best is the earliest that ties with the lowest score, in whatever order trials end") {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    hone::Problem problem;
    problem.schema.add(hone::Dimension("x", hone::RealRange{}));
    hone::History history(problem);
    hone::Rng rng(seed);
    while (history.size() < 30) history.start(problem.schema.sample(rng));
    std::map<std::size_t, double> ended;
    while (!history.pending().empty()) {
      const std::size_t number = history.pending()[rng.below(history.pending().size())];
      ended[number] = 1 + 4e-15 * hone::detail::to_double(rng.below(12));  // chains of scores that are nearly equal
      history.finish(number, {.state = hone::TrialState::complete, .values = {ended[number]}});
      const double lowest = std::ranges::min_element(ended, {}, [](const auto& each) { return each.second; })->second;
      const auto best = std::ranges::find_if(ended, [&](const auto& each) { return each.second < lowest + 1e-14; });
      REQUIRE(history.best()->number == best->first);
      REQUIRE(history.top(1) == std::vector{best->first});
    }
  }
}

TEST_CASE("many extras keep their order, and each is found and replaced by its name") {
  hone::Extras extras;
  for (int i = 0; i < 40'000; ++i) extras.set(std::to_string(i * 7919 % 40'000), hone::Value(i));
  hone::Extras copy = extras;
  copy.set("7919", hone::Value(-1));
  CHECK((extras.get<int>("7919") == 1 && copy.get<int>("7919") == -1 && extras.get<int>("32081") == 39'999));
  CHECK((copy.end() - copy.begin() == 40'000 && copy.begin()[2].first == "15838" && !copy.contains("x")));
}

TEST_CASE("changing a copy of a trial's extras leaves the original alone") {
  hone::Extras original;
  original.set("size", hone::Value(1));
  hone::Extras copy = original;
  CHECK(copy == original);
  copy.set("size", hone::Value(2));
  copy.set("name", hone::Value("b"));
  CHECK(original.get<int>("size") == 1);
  CHECK_FALSE(original.contains("name"));
  CHECK(copy.get<std::string>("name") == "b");
}
