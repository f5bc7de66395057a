#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <hone/models/svm.hpp>
#include <hone/models/svm_kernel_formula.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"
#include "support/libsvm.hpp"

namespace {

// LIBSVM's predictions for `queries`, from the settings of an Svr or Svc.
template <class Svm>
Eigen::VectorXd libsvm_predictions(const Svm& svm, const Eigen::MatrixXd& x, Eigen::VectorXd y,
                                   const Eigen::MatrixXd& queries) {
  const auto nodes_of = [](const Eigen::MatrixXd& matrix) {
    std::vector<std::vector<svm_node>> rows;
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
      std::vector<svm_node>& nodes = rows.emplace_back();
      for (int column = 0; column < matrix.cols(); ++column) nodes.push_back({column + 1, matrix(row, column)});
      nodes.push_back({-1, 0});
    }
    return rows;
  };
  auto training = nodes_of(x);
  std::vector<svm_node*> starts(training.size());
  std::ranges::transform(training, starts.begin(), [](auto& nodes) { return nodes.data(); });
  const svm_problem problem{static_cast<int>(x.rows()), y.data(), starts.data()};

  svm_parameter settings{};
  settings.svm_type = C_SVC;
  if constexpr (Svm::task == hone::TaskKind::regression) {
    settings.svm_type = EPSILON_SVR;
    settings.p = svm.epsilon;
  }
  settings.kernel_type = svm.kernel == hone::SvmKernel::rbf      ? RBF
                         : svm.kernel == hone::SvmKernel::linear ? LINEAR
                                                                 : POLY;
  settings.degree = svm.degree;
  settings.gamma = svm.gamma.value();
  settings.coef0 = svm.coef0;
  settings.cache_size = 50;
  settings.eps = svm.tolerance;
  settings.C = svm.c;
  settings.shrinking = 1;
  svm_set_print_string_function([](const char* /*text*/) {});
  svm_model* model = svm_train(&problem, &settings);
  Eigen::VectorXd predictions(queries.rows());
  for (Eigen::Index row = 0; const auto& nodes : nodes_of(queries))
    predictions[row++] = svm_predict(model, nodes.data());
  svm_free_and_destroy_model(&model);
  return predictions;
}

Eigen::VectorXd noisy_wave(const Eigen::MatrixXd& x) {
  return x.col(0).array().sin() + x.col(1).array() * 0.5 + datasets::noise(x.rows(), 1, 9).array() * 0.2;
}

}  // namespace

// The larger size is solved by working sets.
TEST_CASE("Svr and Svc agree with LIBSVM") {
  const auto kernel = GENERATE(hone::SvmKernel::linear, hone::SvmKernel::rbf, hone::SvmKernel::polynomial);
  const Eigen::Index rows = GENERATE(70, 900);
  CAPTURE(to_string(kernel), rows);
  const Eigen::MatrixXd x = datasets::noise(rows, 3, 1);
  const Eigen::MatrixXd queries = datasets::noise(100, 3, 2);
  const Eigen::VectorXd y = noisy_wave(x);

  const hone::Svr svr{
      .c = 0.5, .epsilon = 0.15, .gamma = 0.2, .kernel = kernel, .degree = 2, .coef0 = 1, .tolerance = 1e-5};
  const auto model = svr.fit(x, y);
  CHECK(model.converged());
  CHECK(datasets::largest_difference(model.predict(queries), libsvm_predictions(svr, x, y, queries)) < 1e-3);

  const Eigen::VectorXd labels = y.array().round().min(1.0).max(-1.0) * 5;
  const hone::Svc svc{.c = 2, .gamma = 0.2, .kernel = kernel, .coef0 = 1, .tolerance = 1e-5};
  CHECK(svc.fit(x, labels).predict(queries) == libsvm_predictions(svc, x, labels, queries));
}

TEST_CASE("Svr agrees with LIBSVM on wide data") {
  const Eigen::MatrixXd x = datasets::noise(60, 130, 1);
  const hone::Svr svr{.gamma = 0.01, .tolerance = 1e-6};
  CHECK(datasets::largest_difference(svr.fit(x, x.col(0)).predict(x), libsvm_predictions(svr, x, x.col(0), x)) < 1e-4);
}

TEST_CASE("the default gamma and the decision values are scikit-learn 1.9.1's") {
  const hone::Dataset& iris = datasets::iris();
  const auto differs_by = [](const Eigen::MatrixXd& ours, std::initializer_list<double> theirs) {
    return datasets::largest_difference(ours.reshaped(), datasets::vector_of(theirs));
  };
  const auto regressor = hone::fit(hone::Svr{.tolerance = 1e-8}, iris);
  CHECK(differs_by(regressor.predict(iris.subset(hone::Rows{0, 70, 149}).x), {-0.04701474, 1.50548644, 1.70415521}) <
        1e-5);
  const hone::Svc svc{.tolerance = 1e-8};
  CHECK(differs_by(hone::fit(svc, iris).decision_values(iris.x.row(70)), {-0.23406949, 2.19688935, 1.15927337}) < 1e-5);
  const auto binary = svc.fit(iris.x.bottomRows(100), iris.y.tail(100));
  CHECK(differs_by(binary.decision_values(iris.subset(hone::Rows{50, 149}).x), {-0.73817926, 0.40944485}) < 1e-5);
}

TEST_CASE("the size of the kernel cache does not change the model") {
  const Eigen::MatrixXd x = datasets::noise(600, GENERATE(3, 25), 1);  // with few columns, none is ever cached
  const auto predictions = [&](std::size_t bytes) {
    return hone::Svr{.tolerance = 1e-6, .cache_bytes = bytes}.fit(x, noisy_wave(x)).predict(x);
  };
  const Eigen::VectorXd roomy = predictions(1 << 30);
  CHECK(datasets::largest_difference(predictions(0), roomy) < 1e-4);
  CHECK(datasets::largest_difference(predictions(sizeof(double) * 600 * 50), roomy) < 1e-4);
}

TEST_CASE("a weight counts as so many copies of the row") {
  const hone::Dataset& iris = datasets::iris();
  Eigen::VectorXd weights(150);
  hone::Rows copies;
  for (int row = 0; row < 150; ++row) {
    weights[row] = row % 3;
    copies.insert(copies.end(), hone::detail::to_size(row % 3), row);
  }
  const hone::Svr svr{.gamma = 0.5, .tolerance = 1e-7};
  CHECK(datasets::largest_difference(svr.fit(iris.x, iris.y, weights).predict(iris.x),
                                     hone::fit(svr, iris.subset(copies)).predict(iris.x)) < 1e-5);
  const hone::Svc svc{.gamma = 0.5, .tolerance = 1e-7};
  CHECK(datasets::largest_difference(svc.fit(iris.x, iris.y, weights).decision_values(iris.x),
                                     hone::fit(svc, iris.subset(copies)).decision_values(iris.x)) < 1e-5);
}

TEST_CASE("degenerate problems give the obvious machines") {
  const hone::Dataset& iris = datasets::iris();
  CHECK(hone::Svc{}.fit(iris.x.topRows(50), iris.y.head(50)).predict(iris.x).isZero());
  CHECK(hone::Svc{}.fit(iris.x, iris.y, iris.y).predict(iris.x).minCoeff() == 1);
  const auto flat = hone::fit(hone::Svr{.epsilon = 10}, iris);
  CHECK((flat.support().empty() && flat.predict(iris.x).isOnes()));
  const Eigen::MatrixXd far = iris.x.array() + 1e9;
  const hone::Svr svr{.gamma = 0.5, .tolerance = 1e-7};
  CHECK(datasets::largest_difference(svr.fit(far, iris.y).predict(far), hone::fit(svr, iris).predict(iris.x)) < 1e-4);
  CHECK_FALSE(hone::fit(hone::Svr{.max_iterations = 3}, iris).converged());
}

TEST_CASE("machines refuse bad settings by name") {
  const hone::Dataset& iris = datasets::iris();
  CHECK_THROWS_WITH(hone::fit(hone::Svr{.c = 0}, iris), mentions("Svr: c is 0"));
  CHECK_THROWS_WITH(hone::fit(hone::Svr{.epsilon = -1}, iris), mentions("epsilon is -1"));
  CHECK_THROWS_WITH(hone::fit(hone::Svc{.gamma = -1}, iris), mentions("Svc: gamma is -1"));
  CHECK_THROWS_WITH(hone::fit(hone::Svc{.gamma = 1e9, .kernel = hone::SvmKernel::polynomial, .degree = 40}, iris),
                    mentions("the kernel overflows"));
}

TEST_CASE("calibrated probabilities are scikit-learn 1.9.1's") {
  const hone::Dataset& iris = datasets::iris();
  const hone::Svc svc{.gamma = 0.2, .tolerance = 1e-8, .probability = true};

  // CalibratedClassifierCV with ensemble=False, on the same folds.
  const auto binary = svc.fit(iris.x.bottomRows(100), iris.y.tail(100));
  CHECK(datasets::largest_difference(binary.probabilities(iris.subset(hone::Rows{50, 70, 149}).x).col(1),
                                     datasets::vector_of({0.04060659, 0.51480969, 0.90239727})) < 1e-4);

  // SVC with probability=True, whose folds are random: the mean of 20 seeds.
  const auto model = hone::fit(svc, iris);
  CHECK(datasets::largest_difference(
            model.probabilities(iris.subset(hone::Rows{0, 70, 149}).x).reshaped(),
            datasets::vector_of({0.973, 0.012, 0.010, 0.014, 0.500, 0.099, 0.012, 0.488, 0.892})) < 0.03);

  const auto plain = hone::fit(hone::Svc{.gamma = 0.2, .tolerance = 1e-8}, iris);
  CHECK(plain.decision_values(iris.x) == model.decision_values(iris.x));
  CHECK_THROWS_WITH(plain.probabilities(iris.x), mentions("probability is false"));
}

TEST_CASE("calibration copes with a lone class, a class of one row and a class without weight") {
  const hone::Dataset& iris = datasets::iris();
  const hone::Svc svc{.probability = true};
  CHECK(svc.fit(iris.x.topRows(50), iris.y.head(50)).probabilities(iris.x).isOnes());
  const Eigen::MatrixXd rare = svc.fit(iris.x.topRows(101), iris.y.head(101)).probabilities(iris.x.topRows(100));
  CHECK((rare.rowwise().sum().isOnes() && rare.minCoeff() >= 0 && rare.col(2).mean() < 0.1));
  CHECK(svc.fit(iris.x, iris.y, iris.y).probabilities(iris.x).col(0).maxCoeff() < 1e-5);
}

TEST_CASE("an Svr and an Svc that share work keep their own targets") {
  const hone::Dataset& data = datasets::iris();
  hone::SharedWork shared(std::make_shared<hone::detail::ByteBudget>(1 << 20));
  CHECK(hone::Svr{}.fit(data, shared).predict(data.x) == hone::Svr{}.fit(data.x, data.y).predict(data.x));
  CHECK(hone::Svc{}.fit(data, shared).predict(data.x) == hone::Svc{}.fit(data.x, data.y).predict(data.x));
}

TEST_CASE("a kernel value has the same bits however many are computed with it") {
  const Eigen::ArrayXd norms = Eigen::ArrayXd::LinSpaced(21, 0.1, 7.3);
  const auto values_from = [&](std::size_t first) {
    std::vector<double> values(21 - first, 0.3);
    hone::detail::KernelFormula{.gamma = 0.7}.apply(values, norms.data() + first, 1.1);
    return values;
  };
  const std::vector<double> all = values_from(0);
  for (std::size_t first = 1; first < all.size(); ++first)
    CHECK(std::ranges::equal(values_from(first), std::span(all).subspan(first)));
}

TEST_CASE("the Gaussian kernel is the standard library's exponential") {
  const Eigen::ArrayXd squared_distances = Eigen::ArrayXd::LinSpaced(1001, 0, 20).square();
  std::vector<double> values(1001);  // dot products with the origin
  hone::detail::KernelFormula{.gamma = 0.7}.apply(std::span(values), squared_distances.data(), 0.0);
  const auto exact = squared_distances.unaryExpr([](double distance) { return std::exp(-0.7 * distance); });
  CHECK((Eigen::ArrayXd::Map(values.data(), 1001) - exact).abs().maxCoeff() < 3e-14);
  CHECK(std::ranges::is_sorted(values, std::greater{}));
}
