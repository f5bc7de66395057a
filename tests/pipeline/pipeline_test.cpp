#include <memory>
#include <set>
#include <vector>

#include <hone/models/forest.hpp>
#include <hone/models/naive_bayes.hpp>
#include <hone/models/ridge.hpp>
#include <hone/pipeline.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>

#include "agreement.hpp"
#include "support/catch.hpp"

namespace {

// Notes the first cell of each row that it is fitted on.
struct Witness {
  std::shared_ptr<std::vector<std::set<double>>> fits = std::make_shared<std::vector<std::set<double>>>();
  bool spells_itself = true;

  hone::FittedChain fit(const hone::Dataset& data) const {
    fits->emplace_back(data.x.data(), data.x.data() + data.rows());
    return {};
  }
  hone::CppText cpp() const { return spells_itself ? hone::cpp_struct("Witness") : std::nullopt; }
};

hone::Dataset coin_tosses(Eigen::Index rows, Eigen::Index columns, std::uint64_t seed) {
  hone::Dataset data{.x = datasets::noise(rows, columns, seed), .y = Eigen::VectorXd::Zero(rows)};
  data.y.head(rows / 2).setOnes();
  return data;
}

}  // namespace

TEST_CASE("Selecting 10 of 5,000 noise columns inside the folds leaks nothing") {
  const hone::SelectByClassF best_ten{.percent = 0.2};
  double inside = 0;
  double outside = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    hone::Dataset data = coin_tosses(60, 5000, seed);
    inside += hone::cross_validate(hone::Pipeline{best_ten, hone::GaussianNb{}}, data).score / 8;
    data.x = hone::fit_transform(best_ten, data).x;
    outside += hone::cross_validate(hone::Pipeline{hone::GaussianNb{}}, data).score / 8;
  }
  CHECK(inside == Approx(0.5).margin(0.08));
  CHECK(outside > 0.8);
}

TEST_CASE("Each fold fits its own steps on its training rows alone, and prediction never fits") {
  const hone::Dataset data = coin_tosses(20, 1, 0);
  const Witness witness;
  const hone::Pipeline pipeline{witness, hone::GaussianNb{}};
  const hone::Folds folds = hone::KFold{}.split(data);
  hone::cross_validate(pipeline, data, folds);
  REQUIRE(witness.fits->size() == 5);
  for (std::size_t fold = 0; fold < 5; ++fold) {
    CHECK((*witness.fits)[fold].size() == 16);
    for (const Eigen::Index row : folds[fold].test) CHECK_FALSE((*witness.fits)[fold].contains(data.x(row, 0)));
  }
  CHECK(pipeline.fit(data).probabilities(data.x).cols() == 2);
  CHECK(witness.fits->size() == 6);
}

TEST_CASE("Prefixes are fitted once for each fold, and the scores equal the unshared ones") {
  const Witness witness{.spells_itself = GENERATE(true, false)};
  const auto space = hone::pipeline_space(
      hone::step("witness", witness), hone::step("scale", hone::Optional{hone::Space{hone::StandardScaler{}}}),
      hone::step("pca", hone::Space{hone::param("components", &hone::Pca::components, hone::Int{2, 4})}),
      hone::step("ridge", hone::Space{hone::param("alpha", &hone::Ridge::alpha, hone::Choice{1.0, 1e4})}));
  const auto scores = [&](std::size_t bytes) {
    witness.fits->clear();
    std::vector<double> all;
    for (const auto& trial :
         hone::tune(space, datasets::diabetes(), hone::Grid{}, {}, {.refit = false, .shared_bytes = bytes}).trials()) {
      all.push_back(trial.value);
    }
    return all;
  };
  const std::vector<double> unshared = scores(0);
  CHECK(std::set(unshared.begin(), unshared.end()).size() == 12);
  CHECK(witness.fits->size() == 60);
  CHECK(scores(300'000) == unshared);
  CHECK(scores(100'000'000) == unshared);
  CHECK(witness.fits->size() == (witness.spells_itself ? 5 : 60));
}

TEST_CASE("A space of pipelines has a stated depth, and its values encode back") {
  const hone::Space binarize{hone::param("threshold", &hone::Binarizer::threshold, hone::Choice{0.0, 1.0})};
  const hone::ModuleChoice change{hone::branch("scale", hone::MinMaxScaler{}), hone::branch("binarize", binarize)};
  const auto space =
      hone::pipeline_space(hone::step("steps", hone::numeric_only(hone::UpTo{2, change})),
                           hone::step("both", hone::union_space(hone::step("same", hone::Passthrough{}),
                                                                hone::step("flags", hone::Optional{binarize}))),
                           hone::step("model", hone::ModuleChoice{hone::branch("gaussian", hone::GaussianNb{}),
                                                                  hone::branch("bernoulli", hone::BernoulliNb{})}));
  STATIC_REQUIRE(hone::Classifier<hone::ValueOf<decltype(space)>>);
  CHECK(space.size() == std::uint64_t{1 + 3 + 9} * 3 * 2);
  CHECK(space.paths()[2] == "steps.1.binarize.threshold");
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    hone::Rng rng(seed);
    const hone::Point point = space.schema().sample(rng);
    CHECK(space.encode(space.decode(point)) == point);
    CHECK(space.decode(point).fit(datasets::iris()).probabilities(three_flowers()).sum() == Approx(3));
  }
}

TEST_CASE("A model's predictions for its own training rows come from models that have not seen them") {
  const hone::Dataset data = coin_tosses(200, 3, 1);
  const hone::Transformed stacked = hone::fit_transform(hone::PredictionFeatures{hone::DecisionTreeClassifier{}}, data);
  REQUIRE(stacked.x.cols() == 5);
  CHECK(stacked.x.leftCols(3) == data.x);
  CHECK((stacked.x.col(4) - data.y).cwiseAbs().mean() > 0.35);
  CHECK(stacked.fitted.transform(data.x).col(4) == data.y);
}

TEST_CASE("An ensemble is its members' weighted mean, and selection finds errors that cancel") {
  const hone::Dataset& data = datasets::diabetes();
  const hone::Ensemble<hone::TaskKind::regression> ensemble{{{3, hone::Ridge{1}}, {1, hone::Ridge{1e6}}}};
  const auto alone = [&](double alpha) { return hone::fit(hone::Ridge{alpha}, data).predict(data.x); };
  CHECK(datasets::largest_difference(hone::fit(ensemble, data).predict(data.x), 0.75 * alone(1) + 0.25 * alone(1e6)) <
        1e-9);

  const Eigen::MatrixXd errors{{1.0, -2.0, 5.0}};
  const Eigen::MatrixXd overlaps = errors.transpose() * errors;
  using hone::detail::select_ensemble;
  CHECK(select_ensemble(overlaps, 10, [](const auto&, std::size_t) { return true; }) == std::vector{2, 1, 0});
  CHECK(select_ensemble(overlaps, 10, [](const auto&, std::size_t i) { return i != 1; }) == std::vector{1, 0, 0});
}

TEST_CASE("A subsample keeps every class") {
  hone::Dataset data = coin_tosses(100, 1, 0);
  data.y[0] = 2;
  const Witness witness;
  const hone::Subsampled<hone::TaskKind::classification> few{hone::Pipeline{witness, hone::GaussianNb{}}, 10};
  CHECK(few.fit(data).classes() == std::vector<double>{0, 1, 2});
  CHECK(witness.fits->front().size() == 10);
}
