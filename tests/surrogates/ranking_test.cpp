#include <algorithm>
#include <cstddef>
#include <vector>

#include <hone/searchers/random.hpp>
#include <hone/surrogates/influence.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/ranking.hpp>

#include "support/searchers.hpp"

namespace {

hone::History history_with(const std::vector<hone::Values>& results) {
  hone::History history(hone::Problem{.schema = unit_cube(1).schema()});
  hone::Rng rng;
  for (const hone::Values& values : results) {
    history.finish(history.start(history.schema().sample(rng)).number,
                   {.state = values.empty() ? hone::TrialState::failed : hone::TrialState::complete, .values = values});
  }
  return history;
}

std::vector<std::size_t> good_of(const hone::History& history, std::size_t capacity) {
  hone::Leaders leaders(capacity);
  leaders.update(history);
  return leaders.good();
}

}  // namespace

TEST_CASE("crowding distances and leads are those worked out by hand") {
  const std::vector<hone::Values> front{{0, 1}, {0.125, 0.5}, {0.5, 0.25}, {1, 0}};
  CHECK(hone::detail::crowding_distances(front) == std::vector{hone::detail::huge, 1.25, 1.375, hone::detail::huge});
  CHECK(hone::detail::leads_over_rivals(front) == std::vector{0.125, 0.375, 0.25, 0.25});
}

TEST_CASE("leaders keep the front, and drop its most crowded member first") {
  const hone::History history = history_with({{9, 9}, {}, {0, 8}, {4, 4}, {4.01, 3.999}, {8, 0}});
  CHECK(std::ranges::is_permutation(good_of(history, 3), std::vector<std::size_t>{2, 3, 5}));
  CHECK(good_of(history, 6).back() == 0);
  CHECK(good_of(history_with({{1, 2}, {1, 2}}), 3).empty());
}

TEST_CASE("tied trials share their place") {
  const hone::History history = history_with({{3}, {1}, {}, {3}, {}});
  hone::Leaders leaders(1);
  leaders.update(history);
  CHECK(hone::detail::tied_ranks(history, leaders.with_latest(history, 5)) == std::vector{0.0, 1.5, 1.5, 3.5, 3.5});
  CHECK(leaders.with_latest(history, 2).size() == 3);
}

TEST_CASE("influence sees an optimum in the middle, and not a parameter that does nothing") {
  const auto valley = [](const hone::Params& p) { return hone::detail::square(p.get<double>("x1") - 0.5); };
  const auto trials = search(valley, unit_cube(2), hone::Random{}, {.max_trials = 1000});
  hone::detail::UnitTable table;
  hone::Leaders leaders(1);
  table.update(trials.history());
  leaders.update(trials.history());
  const auto shares = hone::detail::influences(trials.history(), table, leaders.with_latest(trials.history(), 1000));
  CHECK(shares[0] < 0.02);
  CHECK(shares[1] == Approx(1 - 0.8 * 0.4 * 0.4 - 0.2 * 0.2 * 0.2).margin(0.02));  // ranks are uniform in each fifth
}
