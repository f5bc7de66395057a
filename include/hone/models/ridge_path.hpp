// Ridge regression on one data set, for any penalty.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/least_squares.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>

// After eigen.hpp, which silences the warnings of Eigen's core.
#include <Eigen/Eigenvalues>

namespace hone::detail {

// Solves (G + alpha I) s = r. The Gram matrix G is X'X with r = X'y, or for wide data XX' with r = y (the dual form).
// G is reduced once to Q T Q' with T tridiagonal, after which each alpha takes quadratic time.
template <class... OnUse>
class RidgePath {
 public:
  explicit RidgePath(const Dataset& data)
      : problem_("Ridge", data.x, data.y, data.weights), wide_(data.x.cols() > data.rows()) {
    if (wide_) {
      design_ = evaluated(problem_.design(data.x));
      gram_ = gram_of(design_.transpose());
      right_ = problem_.y;
    } else {
      gram_ = gram_of(problem_.design(data.x));
      const Eigen::ArrayXd weighted_y = problem_.y.cwiseProduct(problem_.roots);
      right_.resize(data.x.cols());
      for (Eigen::Index column = 0; column < right_.size(); ++column)
        right_[column] = sum_of((data.x.col(column).array() - problem_.means[column]) * weighted_y);
    }
    scale_ = std::max(gram_.trace(), 1e-300);
    reduced_.compute(Eigen::MatrixXd(gram_ / scale_));
    reflection_factors_ = reduced_.householderCoefficients();
    rotated_right_ = right_;
    for (Eigen::Index i = 0; i < reflection_factors_.size(); ++i) reflect(i, rotated_right_);  // Q'r
    diagonal_ = reduced_.diagonal();
    subdiagonal_ = reduced_.subDiagonal();
  }

  static std::size_t bytes_for(const Dataset& data) {
    const Eigen::Index side = std::min(data.rows(), data.x.cols());
    return sizeof(double) * to_size(data.x.cols() * (side + 1) + side * (2 * side + 5) + 2 * data.rows());
  }

  LinearRegressionModel solve(double alpha) const {
    const Eigen::VectorXd solution = suits_tridiagonal(alpha) ? by_tridiagonal(alpha) : by_cholesky(alpha);
    Eigen::VectorXd coefficients = wide_ ? Eigen::VectorXd(design_.transpose() * solution) : solution;
    const double intercept = problem_.y_mean - coefficients.dot(problem_.means);
    return {std::move(coefficients), intercept};
  }

  // XQ, or Q for wide data. Each row's leverage follows from its row here.
  struct RowVectors {
    Eigen::MatrixXd rotated;
  };

  RowVectors row_vectors(const Dataset& data) const {
    Eigen::MatrixXd basis = reduced_.matrixQ();
    return {wide_ ? std::move(basis) : product(problem_.design(data.x), basis)};
  }

  // The leave-one-out residual of a row is its residual / (1 - leverage).
  Eigen::VectorXd leave_one_out(const Dataset& data, const RowVectors& rows, double alpha) const {
    Eigen::ArrayXd complements = quadratic_forms(data, rows, alpha);
    complements = wide_ ? Eigen::ArrayXd(alpha * complements) : Eigen::ArrayXd(1 - complements);
    complements -= weights_or_ones(data.weights, data.rows()).array() / problem_.total_weight;  // the intercept's part
    require(complements.minCoeff() > least_complement, "Ridge: a row's leverage is too near 1 for the closed form");
    return data.y.array() - (data.y - solve(alpha).predict(data.x)).array() / complements;
  }

 private:
  static constexpr double least_complement = 1e-6;           // of a leverage
  static constexpr double least_tridiagonal_penalty = 1e-9;  // relative to the trace of G
  static constexpr double jitter = 1e-13;                    // relative to each diagonal element of G

  // The reduction's rounding error is relative to the largest column, and would swamp a smaller penalty. That of
  // Cholesky's method does not depend on the columns' scales.
  bool suits_tridiagonal(double alpha) const { return alpha > least_tridiagonal_penalty * scale_; }

  // v' (G + alpha I)^-1 v for each row v of X, or for wide data of the identity.
  Eigen::ArrayXd quadratic_forms(const Dataset& data, const RowVectors& rows, double alpha) const {
    Eigen::ArrayXd forms = Eigen::ArrayXd::Zero(data.rows());
    if (!suits_tridiagonal(alpha)) {
      const Eigen::LDLT<Eigen::MatrixXd> factors = factorise(alpha);
      for (Eigen::Index row = 0; row < forms.size(); ++row) {
        const Eigen::VectorXd vector = wide_ ? Eigen::VectorXd(Eigen::VectorXd::Unit(data.rows(), row))
                                             : Eigen::VectorXd(problem_.design(data.x).row(row).transpose());
        forms[row] = vector.dot(Eigen::VectorXd(factors.solve(vector)));
      }
      return forms;
    }
    Eigen::ArrayXd eliminated = forms;
    double pivot = 1;
    for (Eigen::Index i = 0; i < diagonal_.size(); ++i) {
      const double subdiagonal = i == 0 ? 0 : scale_ * subdiagonal_[i - 1];
      eliminated = rows.rotated.col(i).array() - subdiagonal / pivot * eliminated;
      pivot = scale_ * diagonal_[i] + alpha - subdiagonal / pivot * subdiagonal;
      forms += eliminated.square() / pivot;
    }
    return forms;
  }

  // Q is a product of Householder reflections I - h v v'. This applies number i, whose v is 1 at i + 1 and 0 before it.
  void reflect(Eigen::Index i, Eigen::VectorXd& z) const {
    const Eigen::Index length = z.size() - i - 2;
    const auto v = reduced_.packedMatrix().col(i).tail(length);
    const double amount = reflection_factors_[i] * (z[i + 1] + v.dot(z.tail(length)));
    z[i + 1] -= amount;
    z.tail(length) -= amount * v;
  }

  // The Thomas algorithm.
  Eigen::VectorXd by_tridiagonal(double alpha) const {
    Eigen::VectorXd pivots = diagonal_.array() * scale_ + alpha;
    Eigen::VectorXd z = rotated_right_;
    for (Eigen::Index i = 1; i < z.size(); ++i) {
      const double factor = scale_ * subdiagonal_[i - 1] / pivots[i - 1];
      pivots[i] -= factor * scale_ * subdiagonal_[i - 1];
      z[i] -= factor * z[i - 1];
    }
    for (Eigen::Index i = z.size() - 1; i >= 0; --i) {
      z[i] = (z[i] - (i + 1 < z.size() ? scale_ * subdiagonal_[i] * z[i + 1] : 0)) / pivots[i];
    }
    for (Eigen::Index i = reflection_factors_.size() - 1; i >= 0; --i) reflect(i, z);  // Qz
    return z;
  }

  Eigen::VectorXd by_cholesky(double alpha) const { return factorise(alpha).solve(right_); }

  // The jitter keeps collinear columns solvable when alpha is 0.
  Eigen::LDLT<Eigen::MatrixXd> factorise(double alpha) const {
    Eigen::MatrixXd penalised = gram_;
    for (Eigen::Index i = 0; i < penalised.rows(); ++i) penalised(i, i) += std::max(alpha, jitter * gram_(i, i));
    return penalised.ldlt();
  }

  LeastSquares problem_;
  bool wide_;
  Eigen::MatrixXd design_;  // only if wide
  Eigen::MatrixXd gram_;
  Eigen::VectorXd right_;
  double scale_ = 1;
  Eigen::Tridiagonalization<Eigen::MatrixXd> reduced_{1};  // of G / scale_
  Eigen::VectorXd reflection_factors_;
  Eigen::VectorXd rotated_right_;
  Eigen::VectorXd diagonal_;
  Eigen::VectorXd subdiagonal_;
};

}  // namespace hone::detail
