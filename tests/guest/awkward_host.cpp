#include <bit>
#include <cstdint>
#include <locale>
#include <sstream>
#include <string>

#include <hone/minimize.hpp>
#include <hone/report/csv.hpp>
#include <hone/report/format.hpp>
#include <hone/searchers/grid.hpp>

#include "support/searchers.hpp"

TEST_CASE("under -ffast-math, NaN and infinity still fail their trials") {
  const auto objective = [](const hone::Params& p) {
    const int x = p.get<int>("x");
    volatile std::uint64_t bits = x == 0 ? 0x7ff8000000000000 : 0xfff0000000000000;
    return x < 2 ? std::bit_cast<double>(std::uint64_t{bits}) : x;
  };
  const auto trials = search(objective, hone::Space{hone::param("x", hone::Int{0, 3})}, hone::Grid{});
  CHECK((trials.count(hone::TrialState::failed) == 2 && trials.best().value == 2));
}

TEST_CASE("under -ffast-math, a path that returns hone's NaN is kept") {
  const auto objective = [](const hone::Params& p) {
    if (p.get<int>("x") == 0) return hone::not_a_number;
    return 1.0 * p.get<int>("x");
  };
  const auto trials = search(objective, hone::Space{hone::param("x", hone::Int{0, 3})}, hone::Grid{});
  CHECK((trials.count(hone::TrialState::failed) == 1 && trials.best().value == 1));
}

TEST_CASE("under -ffast-math, values stay inside their bounds and the default searcher works") {
  const hone::Space rates{hone::param("x", hone::Real{1e-5, 0.1}.log()),
                          hone::param("y", hone::Real{0.1, 0.7}.step(0.1))};
  for (const auto& trial : search(bowl, rates, hone::Grid{})) {
    REQUIRE((trial.params.get<double>("x") >= 1e-5 && trial.params.get<double>("x") <= 0.1 &&
             trial.params.get<double>("y") <= 0.7));
  }
  CHECK(search(bowl, unit_cube(2), hone::DefaultSearcher{}, {.max_trials = 60}).best().value < 1e-3);
}

TEST_CASE("a decimal-comma locale changes nothing that hone writes") {
  const std::locale before = std::locale::global(std::locale("de_DE.UTF-8"));
  const auto trials = search([](const hone::Params&) { return 1234.5; },
                             hone::Space{hone::param("x", hone::Choice{0.25})}, hone::Grid{});
  std::ostringstream csv;
  hone::write_csv(trials, csv);
  std::ostringstream plain;
  plain << 0.5;
  const std::string table = fmt::format("{}", trials);
  std::locale::global(before);
  CHECK(plain.str() == "0,5");
  CHECK_THAT(csv.str(), mentions("0,complete,1234.5,0.25,"));
  CHECK_THAT(table, mentions("1234.5  0.25"));
}
