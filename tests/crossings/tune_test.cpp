// Draws whole configurations of `tune`, and checks each against a plain loop over the folds.
#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hone/journal.hpp>
#include <hone/models.hpp>
#include <hone/pipeline.hpp>

#include "plain_folds.hpp"
#include "support/catch.hpp"
#include "support/soak.hpp"
#include "support/system.hpp"
#include "tune_cases.hpp"

namespace tune_checks {
namespace {

using tune_crossings::Case;
using tune_crossings::plain_score;
using tune_crossings::PlainFit;
using tune_crossings::score_of;
using tune_crossings::ScoredRows;

// Moves part of the way to the mean target in each round.
struct Creeper {
  double rate = 0.1;

  struct Model {
    double level = 0;
    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return Eigen::VectorXd::Constant(x.rows(), level); }
  };

  Model fit(const hone::Dataset& data, hone::SharedWork& /*shared*/,
            const hone::AfterRound<Model>& after_round = {}) const {
    Model model{5};
    for (int round = 1; round <= 30; ++round) {
      model.level += rate * (data.y.mean() - model.level);
      if (after_round && after_round(round, model)) break;
    }
    return model;
  }
};

// A part of the message with which `tune` must turn the whole search away.
template <class E>
std::optional<std::string> due_refusal(const Case& drawn) {
  constexpr bool is_knn = std::same_as<E, hone::KnnClassifier>;
  if (drawn.options.steps == hone::Steps::rounds && !std::same_as<E, Creeper>) return "steps is rounds";
  if (is_knn && drawn.data.weights.size() > 0) return "the data has weights";
  if ((is_knn || std::same_as<E, hone::Ridge> || std::same_as<E, hone::Svr>) && drawn.categories > 2)
    return "column 'colour' holds 4 categories";
  if (drawn.positive_is_unclear) return "'fraud' and 'genuine' is the positive one";
  return std::nullopt;
}

// A Tuning of any estimator.
struct Searched {
  virtual ~Searched() = default;
  virtual const hone::Results& trials() const = 0;
  virtual PlainFit fit_of(std::size_t trial) const = 0;
  virtual PlainFit best_fit() const = 0;
  virtual double best_score() const = 0;
  virtual std::size_t rank_of_best() const = 0;
  virtual Eigen::VectorXd predict(const hone::Dataset& data) const = 0;
  virtual double score(const hone::Dataset& data) const = 0;
};

template <class E>
struct SearchedFor final : Searched {
  explicit SearchedFor(hone::Tuning<E> found) : tuning(std::move(found)) {}

  const hone::Results& trials() const override { return tuning.trials(); }
  PlainFit fit_of(std::size_t trial) const override { return tune_crossings::plain_fit(tuning.trials()[trial].params); }
  PlainFit best_fit() const override { return tune_crossings::plain_fit(tuning.best_params()); }
  double best_score() const override { return tuning.best_score(); }
  std::size_t rank_of_best() const override { return tuning.ranks()[tuning.best_index()]; }
  Eigen::VectorXd predict(const hone::Dataset& data) const override { return tuning.predict(data); }
  double score(const hone::Dataset& data) const override { return tuning.score(data); }

  hone::Tuning<E> tuning;
};

using Search = std::function<std::unique_ptr<Searched>(const hone::Options&)>;

Approx near(double expected) { return Approx(expected).epsilon(1e-7).margin(1e-9); }

// The plain score, unless the trial is not complete.
std::optional<double> check_trial(const hone::Record& trial, const PlainFit& fit, const Case& drawn) {
  CAPTURE(trial.number, trial.error);
  if (trial.state == hone::TrialState::pruned) {
    REQUIRE((drawn.search.pruner || drawn.options.steps != hone::Steps::folds));
    return std::nullopt;
  }
  double expected = hone::not_a_number;
  try {
    expected = plain_score(fit, drawn);
  } catch (const hone::Error& error) {
    REQUIRE(trial.state == hone::TrialState::failed);
    if (!drawn.options.train_scores) REQUIRE(trial.error == error.what());
    return std::nullopt;
  }
  if (!hone::is_finite(expected)) {
    REQUIRE(trial.state == hone::TrialState::failed);
    REQUIRE_THAT(trial.error, mentions("needs rows of at least two classes") || mentions("no rows with weight"));
    return std::nullopt;
  }
  if (drawn.options.train_scores && trial.error.find("needs rows of at least two classes") != std::string::npos)
    return std::nullopt;
  REQUIRE(trial.state == hone::TrialState::complete);
  REQUIRE(trial.value == near(expected));
  return expected;
}

// It can fail where no fold did, as when a selector keeps a categorical column only on the whole data.
void check_refit(const Searched& result, const Case& drawn) {
  ScoredRows refitted;
  try {
    refitted = result.best_fit()(drawn.data, drawn.data, drawn.classes);
  } catch (const hone::Error& error) {
    REQUIRE_THROWS_WITH(result.predict(drawn.data), mentions(error.what()));
    return;
  }
  const Eigen::VectorXd predicted = result.predict(drawn.data);
  REQUIRE(
      std::ranges::equal(hone::detail::as_span(predicted), refitted, {}, {}, &tune_crossings::ScoredRow::predicted));
  REQUIRE(result.score(drawn.data) == near(score_of(refitted, drawn)));
}

void check_result(const Searched& result, const Case& drawn, std::size_t candidates) {
  if (drawn.is_grid) REQUIRE(result.trials().size() == candidates);
  const double sign = drawn.metric().direction == hone::Direction::minimize ? 1 : -1;
  std::optional<double> best;
  for (std::size_t number = 0; number < result.trials().size(); ++number) {
    const std::optional<double> score = check_trial(result.trials().history()[number], result.fit_of(number), drawn);
    if (score && (!best || sign * *score < sign * *best)) best = score;
  }
  if (!best) {
    REQUIRE_THROWS_WITH(result.best_fit(), mentions("failed"));  // so pruning alone never leaves no winner
    return;
  }
  REQUIRE(result.best_score() == near(*best));
  REQUIRE(plain_score(result.best_fit(), drawn) == near(*best));
  REQUIRE(result.rank_of_best() == 1);
  check_refit(result, drawn);
}

// True if there was a winner.
bool check_runs(const Search& run, const std::optional<std::string>& refusal, std::size_t candidates,
                const Case& drawn) {
  if (refusal) {
    REQUIRE_THROWS_WITH(run(drawn.search), mentions(*refusal));
    return false;
  }
  const auto straight = run(drawn.search);
  check_result(*straight, drawn, candidates);
  if (!drawn.stop_after) return straight->trials().has_best();

  const ScratchFolder folder;
  hone::Options search = drawn.search;
  search.journal = hone::Journal{folder / "journal"};
  search.max_trials = drawn.stop_after;
  const auto first = run(search);
  // A whole search of failures is taken to have been mended, and is run again.
  if (!first->trials().has_best() && first->trials().size() == straight->trials().size()) return false;
  search.max_trials = drawn.search.max_trials;
  const auto resumed = run(search);
  check_result(*resumed, drawn, candidates);
  if (drawn.is_serial) {
    REQUIRE(resumed->trials().size() == straight->trials().size());
    for (std::size_t number = 0; number < straight->trials().size(); ++number) {
      const hone::Record& trial = straight->trials().history()[number];
      const hone::Record& again = resumed->trials().history()[number];
      REQUIRE((again.point == trial.point && again.state == trial.state && again.curve == trial.curve));
    }
  }
  return resumed->trials().has_best();
}

template <class E>
bool check_search(const hone::Space<E>& space, const Case& drawn) {
  const auto run = [&](const hone::Options& search) {
    return std::unique_ptr<Searched>(new SearchedFor<E>(
        hone::tune(space, drawn.data, drawn.searcher, drawn.folds, drawn.metric(), search, drawn.options)));
  };
  return check_runs(run, due_refusal<E>(drawn), space.size(), drawn);
}

auto ridges() {
  return hone::Space{hone::param("alpha", &hone::Ridge::alpha, hone::Choice{0.01, 0.1, 1.0, 10.0, 100.0, 1e4})};
}

auto neighbours() {
  using Knn = hone::KnnClassifier;
  return hone::Space{
      hone::param("neighbors", &Knn::neighbors, hone::Choice{1, 2, 5, 17}),
      hone::param("weighting", &Knn::weighting, hone::Choice{hone::Weighting::uniform, hone::Weighting::distance})};
}

auto forests() {
  using Forest = hone::RandomForestClassifier;
  return hone::Space{hone::param("trees", &Forest::trees, hone::Choice{1, 2, 4}),
                     hone::param("leaf", &Forest::min_samples_leaf, hone::Choice{1, 4})};
}

// Some lack the step that their data needs, and must fail as a plain fit does.
bool check_pipeline(Case& drawn) {
  std::vector<hone::AnyStep> first;
  if (!drawn.one_in(6))
    first.emplace_back(hone::Imputer{drawn.pick({hone::Imputation::median, hone::Imputation::constant})});
  if (drawn.one_in(4)) first.emplace_back(hone::PolynomialFeatures{});
  std::vector<hone::AnyStep> last;
  if (drawn.one_in(4)) last.emplace_back(hone::SelectByRegressionF{70});
  if (!drawn.one_in(6)) last.emplace_back(hone::OneHotEncoder{});
  if (drawn.one_in(4)) last.emplace_back(hone::Pca{.components = 2});
  const auto any = [](const auto& models) {
    return hone::Space<hone::AnyEstimator>(hone::erased<hone::AnyEstimator>(models));
  };
  const hone::Space logistic{hone::param("c", &hone::LogisticRegression::c, hone::Choice{0.01, 1.0})};
  const hone::Space knn{hone::param("neighbors", &hone::KnnClassifier::neighbors, hone::Int{1, 4})};
  const auto models = drawn.classes == 0 ? any(ridges()) : drawn.pick({any(logistic), any(knn), any(forests())});
  return check_search(hone::pipeline_space(hone::step("first", first),
                                           hone::step("scale", hone::Optional{hone::Space{hone::StandardScaler{}}}),
                                           hone::step("last", last), hone::step("model", models)),
                      drawn);
}

bool check_seed(std::uint64_t seed) {
  Case drawn(seed);
  if (drawn.one_in(40)) drawn.options.steps = hone::Steps::rounds;
  if (drawn.one_in(2)) return check_pipeline(drawn);
  if (drawn.classes > 0) return drawn.one_in(2) ? check_search(neighbours(), drawn) : check_search(forests(), drawn);
  if (drawn.one_in(2)) return check_search(ridges(), drawn);
  if (drawn.one_in(2)) {
    drawn.options.look_ahead = false;  // a warm start would stop elsewhere within the tolerance
    return check_search(hone::Space{hone::param("c", &hone::Svr::c, hone::Choice{0.1, 1.0, 3.0}),
                                    hone::param("gamma", &hone::Svr::gamma, hone::Choice{0.1, 1.0})},
                        drawn);
  }
  if (!drawn.one_in(4)) drawn.options.steps = hone::Steps::rounds;
  return check_search(hone::Space{hone::param("rate", &Creeper::rate, hone::Real{0.01, 0.1}.step(0.01))}, drawn);
}

TEST_CASE("tune agrees with a plain loop over folds, whatever features meet") {
  int seeds = 0;
  int winners = 0;
  for_each_seed(100, [&](std::uint64_t seed) {
    ++seeds;
    winners += check_seed(seed) ? 1 : 0;
  });
  CHECK(winners > seeds / 3);  // the draws are not mostly refusals
}

}  // namespace
}  // namespace tune_checks
