#include <cmath>

#include <hone/support/random.hpp>
#include <hone/surrogates/gp_fit.hpp>
#include <hone/surrogates/lower_triangular.hpp>

#include "support/catch.hpp"

TEST_CASE("forward substitution and the inverse are right at every size around a tile's and a panel's") {
  using namespace hone::detail;
  hone::Rng rng(3);
  for (Eigen::Index size = 1; size <= 27; ++size) {
    Eigen::MatrixXd root(size, size + 2);
    for (double& cell : root.reshaped()) cell = rng.normal();
    const Eigen::MatrixXd matrix = root.lazyProduct(root.transpose());
    const Eigen::LLT<Eigen::MatrixXd> cholesky(matrix);

    Tile<double> given(lane_count<double>, size);
    for (double& cell : given.reshaped()) cell = rng.normal();
    Tile<double> solved = given;
    LowerTriangular<double>(cholesky.matrixLLT()).solve_in_place(solved);
    const Eigen::MatrixXd upper = cholesky.matrixU();
    CHECK(solved.matrix().lazyProduct(upper).isApprox(given.matrix(), 1e-9));

    const Eigen::MatrixXd inverse = inverse_of(cholesky).selfadjointView<Eigen::Lower>();
    CHECK(inverse.lazyProduct(matrix).isIdentity(1e-9));
  }
}
