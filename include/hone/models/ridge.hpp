#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <hone/core/eigen.hpp>
#include <hone/data/estimator.hpp>
#include <hone/data/shared_work.hpp>
#include <hone/models/linear_model.hpp>

// After the core, whose warnings hone silences.
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace hone {
namespace detail {

// X'X, or XX' where that is smaller, in tridiagonal form. Every penalty is then solved in quadratic time.
template <class Matrix = Eigen::MatrixXd>
class RidgePath {
 public:
  explicit RidgePath(const Dataset& data)
      : problem_("Ridge", data.x, data.y, data.weights), wide_(data.x.cols() > data.rows()) {
    const Matrix& x = problem_.x;
    gram_ = wide_ ? Matrix(x * x.transpose()) : Matrix(x.transpose() * x);
    right_ = wide_ ? problem_.y : Eigen::VectorXd(x.transpose() * problem_.y);
    if (!wide_) problem_.x = Matrix();
    scale_ = std::max(gram_.trace(), 1e-300);
    const Eigen::Tridiagonalization<Matrix> reduced(gram_ / scale_);
    basis_ = reduced.matrixQ();
    diagonal_ = reduced.diagonal();
    beside_ = reduced.subDiagonal();
  }

  static std::size_t bytes_for(const Dataset& data) {
    const Eigen::Index side = std::min(data.rows(), data.x.cols());
    return sizeof(double) * to_size(data.x.cols() * (side + 1) + side * (2 * side + 3) + data.rows());
  }

  LinearRegressionModel<Matrix> solve(double alpha) const {
    // Rounding in the largest column would drown a smaller penalty. Cholesky's does not depend on the columns' units.
    const Eigen::VectorXd solution = alpha > 1e-9 * scale_ ? by_tridiagonal(alpha) : by_cholesky(alpha);
    Eigen::VectorXd coefficients = wide_ ? Eigen::VectorXd(problem_.x.transpose() * solution) : solution;
    const double intercept = problem_.y_mean - coefficients.dot(problem_.means);
    return {std::move(coefficients), intercept};
  }

 private:
  Eigen::VectorXd by_tridiagonal(double alpha) const {
    Eigen::VectorXd pivots = diagonal_.array() * scale_ + alpha;
    Eigen::VectorXd z = basis_.transpose() * right_;
    for (Eigen::Index i = 1; i < z.size(); ++i) {
      const double factor = scale_ * beside_[i - 1] / pivots[i - 1];
      pivots[i] -= factor * scale_ * beside_[i - 1];
      z[i] -= factor * z[i - 1];
    }
    for (Eigen::Index i = z.size() - 1; i >= 0; --i) {
      z[i] = (z[i] - (i + 1 < z.size() ? scale_ * beside_[i] * z[i + 1] : 0)) / pivots[i];
    }
    return basis_ * z;
  }

  // The least of penalties keeps collinear columns solvable.
  Eigen::VectorXd by_cholesky(double alpha) const {
    Matrix penalised = gram_;
    for (Eigen::Index i = 0; i < penalised.rows(); ++i) penalised(i, i) += std::max(alpha, 1e-13 * gram_(i, i));
    return penalised.ldlt().solve(right_);
  }

  LeastSquares<Matrix> problem_;
  bool wide_;
  Matrix gram_;
  Eigen::VectorXd right_;
  double scale_ = 1;
  Matrix basis_;
  Eigen::VectorXd diagonal_;
  Eigen::VectorXd beside_;
};

}  // namespace detail

// Minimises the sum of squared errors plus alpha times that of the squared coefficients.
struct Ridge {
  static constexpr TaskKind task = TaskKind::regression;
  using Model = LinearRegressionModel<>;

  double alpha = 1;

  template <class Matrix = Eigen::MatrixXd>
  LinearRegressionModel<Matrix> fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                    const Eigen::VectorXd& weights = {}) const {
    SharedWork unshared;
    return fit<Matrix>(Dataset{.x = x, .y = y, .weights = weights}, unshared);
  }

  template <class Matrix = Eigen::MatrixXd>
  LinearRegressionModel<Matrix> fit(const Dataset& data, SharedWork& shared) const {
    using Path = detail::RidgePath<Matrix>;
    detail::check_at_least("Ridge", "alpha", alpha, 0);
    return shared.get(0, Path::bytes_for(data), [&] { return Path(data); })->solve(alpha);
  }
};

}  // namespace hone
