#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <hone/report/table.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

#include "support/catch.hpp"

namespace {

// Accuracy against size. Trial 1 is dominated, 3 fails and 4 breaks a constraint.
hone::Trials<int> accuracy_and_size() {
  const auto objective = [](int i, hone::TrialContext& context) {
    const std::array<std::pair<double, double>, 6> results{
        {{0.5, 1}, {0.5, 2}, {0.9, 5}, {hone::not_a_number, 0}, {1, 1}, {0.7, 3}}};
    context.constrain("latency", i == 4 ? 2 : 0, 1);
    return results.at(static_cast<std::size_t>(i));
  };
  return hone::Study(hone::Int{0, 5}, hone::Grid{},
                     {.direction = {hone::Direction::maximize, hone::Direction::minimize}})
      .run(objective);
}

std::vector<int> params_on_front(const hone::Trials<int>& trials) {
  std::vector<int> params;
  for (const auto& trial : trials.pareto_front()) params.push_back(trial.params);
  return params;
}

}  // namespace

TEST_CASE("the Pareto front and its hypervolume follow the directions, and hold only successes") {
  const auto trials = accuracy_and_size();
  CHECK(params_on_front(trials) == std::vector{2, 5, 0});
  CHECK(trials.hypervolume({0, 10}) == Approx(0.5 * 9 + 0.2 * 7 + 0.2 * 5));
  CHECK(trials.hypervolume({0.6, 4}) == Approx(0.1));
  CHECK_THROWS_WITH(trials.hypervolume({0}), mentions("has 1 values, but the study has 2"));
  CHECK_THROWS_WITH(trials.hypervolume({0, hone::not_a_number}), mentions("must be finite"));
  CHECK_THROWS_WITH(trials.best(), mentions("pareto_front"));
}

TEST_CASE("a table stars the front, and its top rows go front by front") {
  const std::string text = hone::table(accuracy_and_size(), 4);
  std::string marks;
  for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) marks += text[at + 1];
  CHECK(marks == "*** ");
}

TEST_CASE("with repeats the front goes by means") {
  const auto lucky_once = [](int i, hone::TrialContext& context) {
    return i == 0 ? std::pair(2.0, 2.0) : context.number() == 1 ? std::pair(1.0, 1.0) : std::pair(5.0, 5.0);
  };
  const auto trials = hone::Study(hone::Int{0, 1}, hone::Grid{.passes = 2}, {.repeats = true}).run(lucky_once);
  CHECK(params_on_front(trials) == std::vector{0});
  CHECK(trials.hypervolume({4, 4}) == 4);
}

TEST_CASE("without a success the front is empty") {
  const auto trials = hone::Study(hone::Int{0, 1}, hone::Grid{}).run([](int) { return hone::not_a_number; });
  CHECK(trials.pareto_front().empty());
  CHECK(trials.hypervolume({1, 1}) == 0);
}
