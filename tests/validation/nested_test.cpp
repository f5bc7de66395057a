#include <hone/report/format.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation/nested.hpp>

#include "support/catch.hpp"

namespace {

// Whatever its seed, it is right half the time. But some seed is lucky on any given rows.
struct CoinTosser {
  int seed = 0;

  static constexpr hone::TaskKind task = hone::TaskKind::classification;

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    return x.col(0).unaryExpr([&](double row) {
      return static_cast<double>(hone::Rng(hone::detail::to_size(seed), hone::detail::to_size(row)).below(2));
    });
  }
  CoinTosser fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& /*y*/) const { return *this; }
};

}  // namespace

TEST_CASE("nested validation is free of the search's selection bias") {
  const hone::Space space{hone::param("seed", &CoinTosser::seed, hone::Int{0, 99})};
  double plain = 0;
  double nested = 0;
  for (int round = 0; round < 10; ++round) {
    const Eigen::VectorXd rows = Eigen::VectorXd::LinSpaced(40, 40 * round, 40 * round + 39);
    const hone::Dataset data{.x = rows, .y = CoinTosser{1000}.predict(rows)};
    const auto search = hone::tune(space, data, hone::Grid{});
    CHECK_THAT(fmt::format("{}", search), mentions("over 5 folds"));
    plain += search.best_score() / 10;
    nested += hone::nested_cross_validate(space, data, hone::Grid{}).score / 10;
  }
  CHECK(plain > 0.65);
  CHECK(nested == Approx(0.5).margin(0.07));
}
