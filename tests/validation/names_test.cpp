// Columns, categories and classes count by their names, never by their codes.
#include <string>

#include <hone/models/forest.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>
#include <hone/validation/nested.hpp>

#include "probes.hpp"
#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

hone::Dataset labelled(const std::string& text) { return hone::parse_csv(text, {.target = "y"}); }

// The fruit decides the class.
hone::Dataset fruit_bowl() {
  std::string text = "size,fruit,y\n";
  for (int row = 0; row < 10; ++row) text += "1,apple,crisp\n1,kiwi,soft\n1,lime,sour\n";
  return labelled(text);
}

// Always predicts the class of the first training row.
struct FirstClass {
  static constexpr hone::TaskKind task = hone::TaskKind::classification;

  struct Model {
    double label;
    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return Eigen::VectorXd::Constant(x.rows(), label); }
  };

  static Model fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& y) { return {y[0]}; }
};

// 1 if the metric takes `predicted` for the positive class, and 0 if it takes `other`.
template <class M = hone::Recall>
double score_of_always(const std::string& predicted, const std::string& other, const M& metric = {}) {
  const hone::Dataset data = labelled(fmt::format("a,y\n1,{0}\n2,{1}\n3,{0}\n4,{1}\n", predicted, other));
  return hone::cross_validate(FirstClass{}, data, hone::Folds{{{0, 1}, {2, 3}}}, metric).score;
}

}  // namespace

TEST_CASE("data with other codes is recoded by name wherever it is scored") {
  const hone::Space space{hone::param("leaf", &hone::DecisionTreeClassifier::min_samples_leaf, hone::Int{1, 2})};
  const auto search = hone::tune(space, fruit_bowl(), hone::Grid{});
  const auto forest = hone::fit(hone::ExtraTreesClassifier{.trees = 3}, fruit_bowl());
  const hone::Dataset other =
      labelled("y,extra,Fruit,size\nsour,7,lime,1\nSoft.,7,kiwi,1\nsweet,7,lime,1\nsour,7,lime,1\n");
  CHECK(search.predict(other) == datasets::vector_of({2, 1, 2, 2}));
  CHECK(search.score(other) == 0.75);
  CHECK(hone::score(search.best_model(), other, hone::Accuracy{}) == 0.75);
  CHECK(hone::score(forest.first(2), other, hone::Recall{.positive = "soft"}) == 1);
  CHECK(search.score({.x = fruit_bowl().x, .y = fruit_bowl().y}) == 1);

  CHECK_THROWS_WITH(search.score(labelled("size,y\n1,sour\n")), mentions("one column named 'fruit'"));
  CHECK_THROWS_WITH(search.score(labelled("size,fruit,y\n1,2,sour\n")), mentions("column 'fruit' holds numbers"));
  CHECK_THROWS_WITH(search.predict(labelled("size,fruit,y\nbig,lime,sour\n")), mentions("'size' holds categories"));
  CHECK_THROWS_WITH(search.score(labelled("size,fruit,y\n1,lime,2\n")), mentions("the target holds numbers"));
  CHECK_THROWS_WITH(search.score(labelled("size,fruit,y\n1,lime,sauer\n")),
                    mentions("no row has a class") && mentions("'sauer'"));

  CHECK(search.score(hone::parse_csv_like(forest.layout, "size,fruit,y\n,,\n1,lime,sour.\n")) == 1);
  CHECK_THROWS_WITH(search.score(hone::parse_csv_like(forest.layout, "size,fruit,y\n1,kiwi,\n1,lime,sour\n")),
                    mentions("y is nan in row 0"));
}

TEST_CASE("recoding makes an unseen category missing, and gives a new class a new label") {
  const hone::Dataset recoded = hone::recode_like(fruit_bowl(), labelled("fruit,size,y\nfig,2,bitter\nlime,3,sour\n"));
  CHECK((hone::is_nan(recoded.x(0, 1)) && recoded.x(1, 1) == 2 && recoded.x(1, 0) == 3));
  CHECK(recoded.columns == fruit_bowl().columns);
  CHECK(recoded.y == datasets::vector_of({3, 2}));
  CHECK(recoded.class_names.back() == "bitter");
}

TEST_CASE("a plain pair of classes has its positive one, in any case and order") {
  const auto [positive, negative] = GENERATE(table<std::string, std::string>({{"yes", "no"},
                                                                              {"Yes", "no"},
                                                                              {"TRUE", "false"},
                                                                              {"Y", "n"},
                                                                              {"Positive", "negative"},
                                                                              {"+", "-"},
                                                                              {"1", "0"},
                                                                              {"1", "-1"}}));
  if (positive != "+") CHECK(score_of_always(negative, positive) == 0);
  CHECK(score_of_always(positive, negative) == 1);
  CHECK(score_of_always(positive, negative, hone::Recall{.positive = negative}) == 0);
}

TEST_CASE("of any other pair the user names the positive class, if the metric depends on it") {
  const auto unclear = mentions("'fraud' and 'genuine' is the positive one: name it, as in F1{.positive");
  CHECK_THROWS_WITH(score_of_always("fraud", "genuine"), unclear);
  CHECK_THROWS_WITH(score_of_always("fraud", "genuine", hone::Metrics{hone::Accuracy{}, hone::Precision{}}), unclear);
  const hone::CustomMetric wrapped{"own", hone::Direction::maximize,
                                   [](const hone::Predictions& p) { return hone::F1{}(p); }};
  CHECK_THROWS_WITH(score_of_always("fraud", "genuine", wrapped), unclear);
  CHECK_THROWS_WITH(score_of_always("fraud", "genuine", hone::F1{.positive = "frod"}),
                    mentions("'frod', but the classes are 'fraud', 'genuine'"));
  CHECK(score_of_always("fraud", "genuine", hone::Recall{.positive = "fraud"}) == 1);
  CHECK(score_of_always("genuine", "fraud", hone::Recall{.positive = "Fraud"}) == 0);
  CHECK(score_of_always("fraud", "genuine", hone::Recall{.average = hone::Average::macro}) == 0.5);
  CHECK(score_of_always("fraud", "genuine", hone::BalancedAccuracy{}) == 0.5);
}

TEST_CASE("a regressor gets a text target only together with a metric, and then with a warning") {
  int fits = 0;
  const probes::Mean mean{.fits = &fits};
  const hone::Space space{mean, hone::param("factor", &probes::Mean::factor, hone::Choice{1.0, 2.0})};
  const auto refusal = mentions("the target is text, such as 'crisp', but the estimator is not declared a classifier");
  CHECK_THROWS_WITH(hone::tune(space, fruit_bowl()), refusal);
  CHECK_THROWS_WITH(hone::cross_validate(mean, fruit_bowl(), hone::KFold{}), refusal);
  CHECK_THROWS_WITH(hone::cross_val_predict(mean, fruit_bowl()), refusal);
  CHECK_THROWS_WITH(hone::nested_cross_validate(space, fruit_bowl()), refusal);
  CHECK(fits == 0);

  const auto warning = mentions("the metric mae takes its class codes for quantities");
  CHECK_THAT(hone::tune(space, fruit_bowl(), hone::MeanAbsoluteError{}).warnings().at(0), warning);
  CHECK_THAT(hone::cross_validate(mean, fruit_bowl(), hone::MeanAbsoluteError{}).warnings.at(0), warning);
  CHECK(hone::cross_validate(FirstClass{}, fruit_bowl()).warnings.empty());
}
