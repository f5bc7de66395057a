// A journal of `tune` knows its estimator.
#include <any>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <hone/journal.hpp>
#include <hone/models.hpp>
#include <hone/pipeline.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>
#include <hone/validation/nested.hpp>

#include "probes.hpp"
#include "support/catch.hpp"
#include "support/system.hpp"

namespace {

struct OneJournal {
  ScratchFolder folder;
  hone::Journal journal{folder / "journal"};

  template <class D>
  auto tune(const D& space, const hone::Dataset& data = probes::one_to_ten()) const {
    return hone::tune(space, data, hone::Grid{}, hone::KFold{.folds = 2}, hone::MeanAbsoluteError{},
                      {.journal = journal});
  }
};

struct Homemade {
  double factor = 1;
  std::vector<int> layers{8, 4};
  std::map<std::string, std::string> extras{};
  std::optional<hone::Weighting> weighting{};
  Eigen::MatrixXd prior = Eigen::MatrixXd::Zero(2, 2);
  int threads = 1;
  int* counter = nullptr;
  std::function<void()> on_fit{};

  probes::Mean::Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    return probes::Mean{factor}.fit(x, y);
  }
};

template <class T>
std::string described(const T& value) {
  const hone::Description description = hone::detail::describe_value(value);
  std::string text = description.name;
  for (const auto& [setting, held] : description.settings) text += fmt::format(" {}={}", setting, held);
  return text;
}

struct Inheriting : hone::Ridge {
  int more = 0;
};
struct WithArray {
  int first = 0;
  double cells[3]{};
};
struct WithBits {
  unsigned flag : 1;
  int rest;
};
struct WithReference {
  const int& first;
  int& second;
};
struct WithUnion {
  union {
    int whole;
    float real;
  };
  int rest;
};
struct OnlyUnion {
  union {
    int whole;
    float real;
  };
};
struct WithAnything {
  int first = 0;
  std::any second{};
};

class Secretive {
 public:
  hone::Description describe() const { return {"Secretive", {{"depth", depth_}}}; }

 private:
  int depth_ = 3;
};

}  // namespace

TEST_CASE("a journal refuses another estimator or another unsearched setting") {
  const OneJournal study;
  const auto alphas = []<class E>(E base) {
    return hone::Space{base, hone::param("alpha", &E::alpha, hone::Choice{0.5, 2.0})};
  };
  study.tune(alphas(hone::ElasticNet{}));
  CHECK(study.tune(alphas(hone::ElasticNet{.alpha = 7})).trials().size() == 2);
  CHECK_THROWS_WITH(study.tune(alphas(hone::Ridge{})),
                    mentions(R"(estimator was "hone::ElasticNet" and is now "hone::Ridge")"));
  CHECK_THROWS_WITH(study.tune(alphas(hone::ElasticNet{.l1_ratio = 1})),
                    mentions(R"(estimator.l1_ratio was "0.5" and is now "1)"));
  CHECK_THAT(contents_of(study.journal.path), !mentions("estimator.alpha"));

  hone::Dataset recast = probes::one_to_ten();
  recast.columns = {{"a", {"p"}}};
  CHECK_THROWS_WITH(study.tune(alphas(hone::ElasticNet{}), recast), mentions("categorical_columns"));
}

TEST_CASE("a journal reads the fields of the user's own estimator, except those that change no score") {
  const OneJournal study;
  const auto tune = [&](const Homemade& base) {
    return study.tune(hone::Space{base, hone::param("factor", &Homemade::factor, hone::Choice{0.5, 1.0})});
  };
  tune({});
  int counter = 0;
  CHECK(tune({.factor = 9, .threads = 4, .counter = &counter, .on_fit = [] {}}).best_params().threads == 4);
  CHECK_THROWS_WITH(tune({.layers = {8, 4, 2}}), mentions(R"(estimator.layers was "[8, 4]")"));
  CHECK_THROWS_WITH(tune({.extras = {{"loss", "huber"}}}), mentions("estimator.extras"));
  CHECK_THROWS_WITH(tune({.weighting = hone::Weighting::distance}), mentions(R"("none" and is now "distance")"));
  CHECK_THROWS_WITH(tune({.prior = Eigen::MatrixXd::Identity(2, 2)}), mentions("estimator.prior"));
}

TEST_CASE("a journal sees into every branch of a pipeline, and through erased types") {
  const OneJournal study;
  const auto tune = [&](const std::vector<hone::AnyStep>& first, double threshold, const hone::AnyEstimator& rival) {
    const hone::Space ridge{hone::param("alpha", &hone::Ridge::alpha, hone::Choice{0.5, 2.0})};
    return study.tune(hone::pipeline_space(
        hone::step("first", first), hone::step("flags", hone::UpTo{2, hone::Space{hone::Binarizer{threshold}}}),
        hone::step("model", hone::ModuleChoice{hone::branch("ridge", hone::erased<hone::AnyEstimator>(ridge)),
                                               hone::branch("rival", rival)})));
  };
  tune({hone::Imputer{}}, 0, hone::Svr{});
  CHECK(tune({hone::Imputer{}}, 0, hone::Svr{.cache_bytes = 1 << 20}).trials().size() == 9);
  CHECK_THROWS_WITH(tune({hone::Imputer{}, hone::MinMaxScaler{}}, 0, hone::Svr{}), mentions("hone::MinMaxScaler"));
  CHECK_THROWS_WITH(tune({hone::Imputer{.indicators = true}}, 0, hone::Svr{}),
                    mentions("estimator.steps.0.0.indicators"));
  CHECK_THROWS_WITH(tune({hone::Imputer{}}, 1, hone::Svr{}), mentions("estimator.steps.1.0.threshold"));
  CHECK_THROWS_WITH(tune({hone::Imputer{}}, 0, hone::Svr{.c = 2}), mentions("estimator.steps.2.c"));
  CHECK_THROWS_WITH(tune({hone::Imputer{}}, 0, hone::KnnRegressor{}), mentions("estimator.steps was"));
}

// Journals store this text, so it must be the same with every compiler.
TEST_CASE("any type can be described, if only by its name") {
  CHECK(described(hone::KnnClassifier{}) == "hone::Knn<(hone::TaskKind)1> neighbors=5 weighting=uniform");
  CHECK(described(hone::numeric_only(hone::Chain{hone::Binarizer{0.25}})) ==
        "hone::OnKind<hone::Chain<hone::Binarizer>,false> step=hone::Chain step.steps=[hone::Binarizer] "
        "step.steps.0.threshold=0.25");
  CHECK_THAT(described(hone::Tuned<hone::Space<hone::Ridge>>{hone::Space{hone::Ridge{}}, hone::Grid{}}),
             mentions("searcher=Grid") && mentions("estimator.alpha=1"));
  CHECK(described(Secretive{}) == "Secretive depth=3");
  CHECK(described(WithBits{1, 2}) == "WithBits field1=1 field2=2");
  CHECK(described(Inheriting{}) == "Inheriting");
  CHECK(described(WithArray{}) == "WithArray");
  CHECK(described(WithUnion{}) == "WithUnion");
  CHECK(described(OnlyUnion{}) == "OnlyUnion");
  CHECK_THAT(described(WithAnything{}), mentions("WithAnything"));
  int number = 0;
  CHECK(described(WithReference{number, number}) == "WithReference");
}

TEST_CASE("a journal that was written before estimators were recorded still resumes") {
  const OneJournal study;
  std::filesystem::copy_file(HONE_TESTS_DIR "/validation/without_estimator.jsonl", study.journal.path);
  const hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/breast_cancer.csv", {.target = "diagnosis"});
  const hone::Space space{hone::param("neighbors", &hone::KnnClassifier::neighbors, hone::Int{1, 4})};
  const auto resume = [&](const char* positive) {
    int fresh = 0;
    hone::tune(space, data, hone::Grid{}, hone::KFold{.folds = 2}, hone::F1{.positive = positive},
               {.on_trial = [&](const hone::Record&) { ++fresh; }, .journal = study.journal});
    return fresh;
  };
  CHECK_THROWS_WITH(resume("benign"), mentions("f1.positive"));  // its scores are about the other class
  CHECK(resume("malignant") == 2);
  CHECK(resume("malignant") == 0);
}
