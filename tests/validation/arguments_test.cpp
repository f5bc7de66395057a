// `tune` and its relatives take their arguments in any order and any subset.
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>
#include <hone/validation/nested.hpp>

#include "probes.hpp"
#include "support/catch.hpp"

namespace {

// Each argument leaves its own mark on the result.
struct AnyOrder {
  // Counts down, where neither Grid nor the default searcher would.
  struct Backwards {
    hone::Direction direction = hone::Direction::minimize;  // which does not make it a metric

    static hone::Proposal propose(const hone::History& history, hone::Rng& /*rng*/) {
      return hone::Point{hone::Coordinate::at_level(3 - history.size() % 4)};
    }
  };

  int fits = 0;
  hone::Space<probes::Mean> space{probes::Mean{.fits = &fits},
                                  hone::param("factor", &probes::Mean::factor, hone::Choice{0.5, 1.0, 2.0, 4.0})};
  hone::Dataset data = probes::one_to_ten();
  Backwards searcher;
  hone::KFold halves{.folds = 2};
  hone::MeanAbsoluteError metric;
  hone::Options two_trials{.max_trials = 2};
  hone::TuneOptions no_refit{.refit = false};

  // The letters of the arguments that took effect: searcher, k-fold, metric, options and tune options.
  std::string marks(const hone::Tuning<probes::Mean>& search) {
    const hone::Scores scores = search.validation(0).test.at(0);
    const bool refitted =
        static_cast<std::size_t>(std::exchange(fits, 0)) > search.trials().size() * scores.folds.size();
    return fmt::format("{}{}{}{}{}", search.trials()[0].params.factor == 4 ? "s" : "",
                       scores.folds.size() == 2 ? "k" : "", scores.metric == "mae" ? "m" : "",
                       search.trials().size() == 2 ? "o" : "", refitted ? "" : "t");
  }

  template <class... Arguments>
  void check(const std::string& expected, const Arguments&... arguments) {
    CHECK(marks(hone::tune(space, data, arguments...)) == expected);
    CHECK(marks(hone::tune(space, data, arguments..., {.max_trials = 2})) == expected + "o");
    CHECK(marks(hone::tune(space, data, arguments..., {.max_trials = 2}, {.refit = false})) == expected + "ot");
    CHECK(marks(hone::tune(space, data, arguments..., {.refit = false})) == expected + "t");
  }
};

}  // namespace

TEST_CASE_METHOD(AnyOrder, "tune takes braced options after any subset of searcher, splitter and metric in any order") {
  check("");
  check("s", searcher);
  check("k", halves);
  check("m", metric);
  check("sk", searcher, halves);
  check("sk", halves, searcher);
  check("sm", searcher, metric);
  check("sm", metric, searcher);
  check("km", halves, metric);
  check("km", metric, halves);
  check("skm", searcher, halves, metric);
  check("skm", searcher, metric, halves);
  check("skm", halves, searcher, metric);
  check("skm", halves, metric, searcher);
  check("skm", metric, searcher, halves);
  check("skm", metric, halves, searcher);
}

TEST_CASE_METHOD(AnyOrder, "options of tune may stand anywhere") {
  CHECK(marks(hone::tune(space, data, no_refit, two_trials, metric, halves, searcher)) == "skmot");
  CHECK(marks(hone::tune(space, data, halves, two_trials, hone::AnySearcher(searcher), no_refit)) == "skot");
  CHECK(marks(hone::tune(space, data, two_trials, metric, {.refit = false})) == "mot");
  CHECK(marks(hone::tune(space, data, no_refit, searcher, {.max_trials = 2})) == "sot");
  CHECK(marks(hone::tune(space, data, {.refit = false}, {.max_trials = 2})) == "ot");
  CHECK(marks(hone::tune(space, data, {.max_trials = 2}, halves, {.refit = false}, metric)) == "kmot");
  CHECK(marks(hone::tune(space, data, {}, {.refit = false})) == "t");
  CHECK(marks(hone::tune(space, data, {}, no_refit)) == "t");
  CHECK(marks(hone::tune(space, data, {})).empty());
}

TEST_CASE_METHOD(AnyOrder, "cross_validate takes its arguments in any order") {
  const probes::Mean mean;
  const hone::ValidationOptions both_sides{.train_scores = true};
  const std::vector<hone::Scores> expected = hone::cross_validate(mean, data, halves, metric, both_sides).train;
  REQUIRE((expected.at(0).metric == "mae" && expected[0].folds.size() == 2));
  CHECK(hone::cross_validate(mean, data, metric, halves, {.train_scores = true}).train == expected);
  CHECK(hone::cross_validate(mean, data, both_sides, metric, halves).train == expected);
  CHECK(hone::cross_validate(mean, data, halves, {.train_scores = true}).train.at(0).metric == "r2");
  CHECK(hone::cross_validate(mean, data, {.train_scores = true}).train.at(0).folds.size() == 5);
}

TEST_CASE_METHOD(AnyOrder, "the first splitter of nested validation is the inner one, and a single one is both") {
  const hone::KFold thirds{.folds = 3};
  const hone::Validation found = hone::nested_cross_validate(space, data, metric, halves, searcher, thirds, two_trials);
  CHECK((found.test.at(0).metric == "mae" && found.test[0].folds.size() == 3));
  CHECK(std::exchange(fits, 0) == 3 * (2 * 2 + 1));

  CHECK(hone::nested_cross_validate(space, data, thirds, {.max_trials = 1}).test.at(0).metric == "r2");
  CHECK(fits == 3 * (3 + 1));
}
