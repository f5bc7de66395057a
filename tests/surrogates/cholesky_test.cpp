#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/support/random.hpp>
#include <hone/surrogates/cholesky.hpp>

#include "support/catch.hpp"

namespace {

hone::detail::PackedColumns<double> lower_triangle(const Eigen::MatrixXd& matrix) {
  const auto size = static_cast<std::size_t>(matrix.rows());
  hone::detail::PackedColumns<double> packed(size, size);
  for (Eigen::Index j = 0; j < matrix.cols(); ++j) {
    for (Eigen::Index i = j; i < matrix.rows(); ++i) packed[static_cast<std::size_t>(j)][i] = matrix(i, j);
  }
  return packed;
}

}  // namespace

TEST_CASE("Cholesky whitens and solves as Eigen's does, at every size around a strip's") {
  using Factor = hone::detail::Cholesky<double>;
  constexpr auto width = static_cast<Eigen::Index>(Factor::width);
  hone::Rng rng(3);
  for (Eigen::Index size = 1; size <= 2 * width + 2; ++size) {
    const Eigen::MatrixXd root = Eigen::MatrixXd::NullaryExpr(size, size + 2, [&] { return rng.normal(); });
    const Eigen::MatrixXd matrix = root * root.transpose();
    const Eigen::LLT<Eigen::MatrixXd> oracle(matrix);
    Factor factor;
    REQUIRE(factor.factorise(lower_triangle(matrix)));
    CHECK(factor.log_diagonal(factor.size() - 1) == Approx(std::log(oracle.matrixLLT()(size - 1, size - 1))));

    const Eigen::MatrixXd right = Eigen::MatrixXd::NullaryExpr(size, width, [&] { return rng.normal(); });
    Eigen::MatrixXd strip = right.transpose();
    factor.whiten(strip.data());
    CHECK(strip.transpose().isApprox(oracle.matrixL().solve(right), 1e-9));
    factor.finish_solving(strip.data());
    CHECK(strip.transpose().isApprox(oracle.solve(right), 1e-9));
  }
}

TEST_CASE("Cholesky refuses a matrix that is not positive definite") {
  CHECK_FALSE(hone::detail::Cholesky<double>().factorise(lower_triangle(Eigen::MatrixXd{{1, 2}, {2, 1}})));
}
