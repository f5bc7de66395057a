#include <array>
#include <cmath>
#include <vector>

#include <hone/support/random.hpp>
#include <hone/surrogates/gp_fit.hpp>
#include <hone/surrogates/gp_regressor.hpp>

#include "support/catch.hpp"

namespace {

struct OwnRbf {
  double operator()(double distance) const { return std::exp(-distance * distance / 2); }
};

struct NotPositiveDefinite {
  double operator()(double distance) const { return distance < 0.7 ? 1 : -1; }
};

Eigen::MatrixXd twelve_points() {
  Eigen::MatrixXd x(12, 2);
  for (int i = 0; i < 12; ++i) x.row(i) << (i * 7 % 12) / 2.0, (i * 5 % 11) * 10.0;
  return x;
}

Eigen::VectorXd wave(const Eigen::MatrixXd& x) { return x.col(0).array().sin() + x.col(1).array() / 50; }

// Three means, three deviations and the log likelihood.
void check_posterior(const auto& kernel, const std::array<double, 7>& expected) {
  const hone::GpRegressor regressor{kernel, hone::GpParameters{.length_scales = {1.5, 40}, .signal = 2, .noise = 0.01}};
  const auto model = regressor.fit(twelve_points(), wave(twelve_points()));
  const auto [mean, deviation] = model.posterior(Eigen::MatrixXd{{1.3, 25}, {4.9, 88}, {9, -20}});
  const std::array found{mean[0], mean[1], mean[2], deviation[0], deviation[1], deviation[2], model.log_likelihood()};
  for (std::size_t i = 0; i < found.size(); ++i) CHECK(found[i] == Approx(expected[i]).epsilon(1e-8));
  CHECK(model.predict(Eigen::MatrixXd{{4.9, 88}})[0] == Approx(expected[1]).epsilon(1e-8));
}

}  // namespace

// Recorded from scikit-learn 1.9.1: GaussianProcessRegressor(2 * kernel, alpha=0.01, optimizer=None, normalize_y=True).
TEST_CASE("the posterior is scikit-learn's") {
  check_posterior(hone::Matern52{},
                  {1.464211085, 0.7343822666, 0.8982050468, 0.4668405923, 0.8215100535, 1.379725577, -12.97800823});
  check_posterior(hone::Matern32{},
                  {1.390466652, 0.7251078184, 0.8879839683, 0.5930354047, 0.9283125435, 1.379494178, -13.89297612});
  const std::array rbf{1.575696105, 0.7205817175, 0.915414752, 0.255626374, 0.5737856699, 1.379824254, -10.42596763};
  check_posterior(hone::Rbf{}, rbf);
  check_posterior(OwnRbf{}, rbf);
}

TEST_CASE("the likelihood's gradient matches finite differences, with choices and inactive parameters") {
  using namespace hone::detail;
  constexpr std::size_t points = 27;  // more than one tile, and more than one panel of the inverse
  hone::Rng rng(1);
  GpData<double> data{{points, 3, 2}};
  for (std::size_t i = 0; i < points; ++i) {
    const bool inactive = i % 3 == 1;
    data.inputs.x(i, 0) = rng.uniform();
    data.inputs.x(i, 1) = std::floor(rng.uniform(0, 3));
    data.inputs.x(i, 2) = inactive ? 0.5 : rng.uniform();
    for (std::size_t d = 0; d < 3; ++d) data.inputs.active(i, d) = d == 2 && inactive ? 0 : 1;
    for (std::size_t b = 0; b < 2; ++b) data.inputs.basis(i, b) = rng.uniform();
    data.targets.push_back(rng.normal());
    data.noise_weights.push_back(rng.uniform(0.5, 2));
  }
  for (const auto& kernel : {any_kernel<double>(hone::Matern52{}), any_kernel<double>(hone::Matern32{}),
                             any_kernel<double>(hone::Rbf{}), any_kernel<double>(OwnRbf{})}) {
    std::vector<double> values(10);
    for (double& each : values) each = std::exp(rng.uniform(-2, 0));
    const auto covariance = [&](const std::vector<double>& at) {
      return GpCovariance<double>(kernel, {false, true, false}, unflattened(at, 3));
    };
    TermsByTile<double> terms;
    const std::vector<double> gradient = flattened(log_likelihood_gradient(covariance(values), data, terms));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto likelihood = [&](double log_shift) {
        std::vector<double> moved = values;
        moved[i] *= std::exp(log_shift);
        return GpPosterior<double>(covariance(moved), data).log_likelihood();
      };
      CHECK(gradient[i] == Approx((likelihood(1e-5) - likelihood(-1e-5)) / 2e-5).epsilon(1e-5));
    }
  }
}

TEST_CASE("the kernels are their formulas") {
  for (const double distance : {0.0, 0.3, 1.0, 4.0}) {
    const double r5 = std::sqrt(5) * distance;
    const double r3 = std::sqrt(3) * distance;
    CHECK(hone::Matern52{}(distance) == Approx((1 + r5 + r5 * r5 / 3) * std::exp(-r5)).epsilon(0).margin(1e-12));
    CHECK(hone::Matern32{}(distance) == Approx((1 + r3) * std::exp(-r3)).epsilon(0).margin(1e-12));
    CHECK(hone::Rbf{}(distance) == Approx(OwnRbf{}(distance)).epsilon(0).margin(1e-12));
  }
}

TEST_CASE("a kernel that is not finite is refused") {
  const auto undefined = [](double distance) { return distance > 0 ? hone::not_a_number : 1; };
  CHECK_THROWS_WITH(hone::GpRegressor{undefined}.fit(twelve_points(), wave(twelve_points())), mentions("not finite"));
}

TEST_CASE("fitting finds the noise, and which column matters") {
  hone::Rng rng(2);
  const Eigen::MatrixXd x = Eigen::MatrixXd::NullaryExpr(120, 2, [&] { return rng.uniform(0, 10); });
  const Eigen::VectorXd y = x.col(0).unaryExpr([&](double u) { return std::sin(u) + 0.1 * rng.normal(); });
  const auto model = hone::GpRegressor{}.fit(x, y);
  const hone::GpParameters fitted = model.parameters();
  CHECK(std::sqrt(fitted.noise * (y.array() - y.mean()).square().mean()) == Approx(0.1).margin(0.025));
  CHECK(fitted.length_scales[1] > 4 * fitted.length_scales[0]);
  CHECK(model.predict(Eigen::MatrixXd{{2, 5}})[0] == Approx(std::sin(2)).margin(0.1));
}

TEST_CASE("repeated points without noise, and even a faulty kernel, give a finite posterior") {
  const hone::GpParameters exact{.length_scales = {1.5, 40}, .noise = 0};
  const Eigen::MatrixXd same = Eigen::MatrixXd::Ones(12, 2);
  CHECK(hone::GpRegressor<>{.parameters = exact}.fit(same, Eigen::VectorXd::LinSpaced(12, 0, 2)).predict(same)[0] ==
        Approx(1).margin(0.005));
  const auto faulty =
      hone::GpRegressor{NotPositiveDefinite{}, exact}.fit(twelve_points(), wave(twelve_points())).posterior(same);
  CHECK((faulty.mean.allFinite() && faulty.deviation.allFinite()));
}

TEST_CASE("GpRegressor names bad input") {
  Eigen::MatrixXd x = twelve_points();
  CHECK_THROWS_WITH(hone::GpRegressor{}.fit(x, wave(x).head(3)), mentions("y has 3 rows"));
  CHECK_THROWS_WITH(hone::GpRegressor{}.fit(x, wave(x)).predict(x.leftCols(1)), mentions("fitted on 2"));
  CHECK_THROWS_WITH(hone::GpRegressor{}.fit(Eigen::MatrixXd::Zero(6000, 1), Eigen::VectorXd::Zero(6000)),
                    mentions("up to 5000"));
  CHECK_THROWS_WITH((hone::GpRegressor<>{.parameters = hone::GpParameters{{1, 0}}}.fit(x, wave(x))),
                    mentions("length scale is 0"));
  x(4, 1) = hone::not_a_number;
  CHECK_THROWS_WITH(hone::GpRegressor{}.fit(x, wave(twelve_points())), mentions("nan in row 4"));
}
