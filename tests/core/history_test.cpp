#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/random.hpp>

#include "support/catch.hpp"

TEST_CASE("with repeats, the best trial is always at the point with the lowest mean") {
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
  while (history.finished().size() < 600) {
    history.start(problem.schema.sample(rng));
    if (history.pending().size() < 4) continue;
    const hone::Record& trial = history[history.pending()[rng.below(4)]];
    if (rng.chance(0.2)) {
      history.finish(trial.number, {.state = hone::TrialState::failed});
      continue;
    }
    history.finish(trial.number, {.state = hone::TrialState::complete, .values = {rng.normal()}});
    Total& total = totals.try_emplace(trial.point[0].level(), Total{.first = trial.number}).first->second;
    total.sum += trial.value;
    ++total.count;
    const auto best =
        std::ranges::min_element(totals, {}, [](const auto& each) { return each.second.sum / each.second.count; });
    REQUIRE(history.best()->number == best->second.first);
    REQUIRE(history.top(1) == std::vector{best->second.first});
  }
  CHECK(history.top(100).size() == totals.size());
  CHECK(hone::History(history).best()->number == history.best()->number);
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
