#include <hone/models/elastic_net.hpp>
#include <hone/models/logistic_regression.hpp>
#include <hone/models/naive_bayes.hpp>
#include <hone/models/ridge.hpp>

#include "agreement.hpp"
#include "support/catch.hpp"

namespace {

Eigen::MatrixXd line_of(const hone::Ridge::Model& model) {
  Eigen::MatrixXd line(1, model.coefficients.size() + 1);
  std::ranges::copy(model.coefficients, line.data());
  line(line.size() - 1) = model.intercept;
  return line;
}

}  // namespace

TEST_CASE("Ridge and ElasticNet give scikit-learn's coefficients") {
  const hone::Dataset& data = datasets::diabetes();
  const hone::Ridge ridge{.alpha = 3};
  CHECK(distance_from(recorded::ridge, line_of(ridge.fit(data.x, data.y))) < 1e-6);
  CHECK(distance_from(recorded::weighted_ridge, line_of(hone::fit(ridge, with_weights(data)))) < 1e-6);
  CHECK(distance_from(recorded::wide_ridge, line_of(hone::fit(ridge, data.subset(hone::Rows{0, 1, 2, 3, 4, 5})))) <
        1e-6);
  CHECK(distance_from(recorded::least_squares, line_of(hone::fit(hone::Ridge{.alpha = 0}, data))) < 1e-6);

  const hone::ElasticNet net{.alpha = 0.5, .l1_ratio = 0.7, .tolerance = 1e-12, .max_iterations = 100'000};
  CHECK(distance_from(recorded::elastic_net, line_of(hone::fit(net, with_weights(data)))) < 1e-6);
  const auto lasso = hone::fit(hone::ElasticNet{.alpha = 10, .l1_ratio = 1}, data);
  CHECK(lasso.converged);
  CHECK(distance_from(recorded::lasso, line_of(lasso)) < 0.01);
  CHECK_FALSE(hone::fit(hone::ElasticNet{.max_iterations = 1}, data).converged);
}

TEST_CASE("Ridge is right beside a huge column, a constant one and a copy") {
  const double alpha = GENERATE(0.0, 1e-6);
  Eigen::MatrixXd x = datasets::noise(200, 5, 1);
  const Eigen::VectorXd y = x.col(0) + x.col(1);
  x.col(0) *= 1e12;
  x.col(3).setConstant(0.1);
  x.col(4) = x.col(1);
  CHECK(datasets::largest_difference(hone::Ridge{.alpha = alpha}.fit(x, y).predict(x), y) < 1e-6);
}

TEST_CASE("Ridge makes one decomposition for every penalty, with the same coefficients") {
  const hone::Dataset& data = datasets::diabetes();
  hone::SharedWork shared(std::make_shared<hone::detail::ByteBudget>(1 << 20));
  hone::Ridge{}.fit(data, shared);
  hone::Dataset spoilt = data;  // a second decomposition would show
  spoilt.y.setZero();
  for (const double alpha : {0.0, 1e-3, 1.0, 1e4}) {
    CHECK(line_of(hone::Ridge{alpha}.fit(spoilt, shared)) == line_of(hone::fit(hone::Ridge{alpha}, data)));
  }
}

TEST_CASE("Logistic regression and naive Bayes give scikit-learn's probabilities") {
  const hone::Dataset iris = with_weights(datasets::iris());
  const auto chances = [&](const auto& estimator) { return hone::fit(estimator, iris).probabilities(three_flowers()); };
  CHECK(distance_from(recorded::logistic, chances(hone::LogisticRegression{.c = 0.5})) < 1e-4);
  CHECK(distance_from(recorded::gaussian_nb, chances(hone::GaussianNb{.var_smoothing = 0.01})) < 1e-9);
  CHECK(distance_from(recorded::bernoulli_nb, chances(hone::BernoulliNb{.alpha = 2, .threshold = 3})) < 1e-9);

  const hone::Dataset& cancer = datasets::breast_cancer();  // its columns' scales differ by 100,000 times
  const auto model = hone::fit(hone::LogisticRegression{.c = 0.5}, cancer);
  CHECK(model.converged);
  CHECK(distance_from(recorded::binary_logistic, model.probabilities(cancer.subset(hone::Rows{13, 40, 99}).x)) < 1e-3);
}

TEST_CASE("Linear classifiers keep the user's labels, and take one class or a weightless one") {
  const Eigen::MatrixXd x = datasets::vector_of({-2, -1, 1, 2});
  const Eigen::VectorXd y = datasets::vector_of({-7, -7, 30, 30});
  const auto check = [&](const auto& estimator) {
    CHECK(estimator.fit(x, y).predict(x) == y);
    CHECK(estimator.fit(x, Eigen::VectorXd::Ones(4)).probabilities(x) == Eigen::MatrixXd::Ones(4, 1));
    CHECK(estimator.fit(x, y, datasets::vector_of({0, 0, 1, 1})).predict(x).minCoeff() == 30);
    CHECK_THROWS_WITH(estimator.fit(x, y).predict(Eigen::MatrixXd::Zero(1, 2)), mentions("2 columns"));
    CHECK_THROWS_WITH(estimator.fit(datasets::vector_of({1, 2, 3, hone::not_a_number}), y), mentions("missing value"));
  };
  check(hone::LogisticRegression{});
  check(hone::GaussianNb{});
  check(hone::BernoulliNb{});
  CHECK_THROWS_WITH(hone::LogisticRegression{.c = 0}.fit(x, y), mentions("c is 0"));
  CHECK_THROWS_WITH(hone::Ridge{.alpha = -1}.fit(x, y), mentions("alpha is -1"));
  CHECK_THROWS_WITH(hone::ElasticNet{.l1_ratio = 2}.fit(x, y), mentions("l1_ratio is 2"));
}
