#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include <hone/core/on_use.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/settings.hpp>

// After the core, whose warnings hone silences.
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace hone {
namespace detail {

// X'X, or XX' where that is smaller, in tridiagonal form. Every penalty is then solved in quadratic time.
template <class Matrix = Eigen::MatrixXd>
class RidgePath {
  using Vector = Later<Eigen::VectorXd, Matrix>;
  using Array = Later<Eigen::ArrayXd, Matrix>;

 public:
  explicit RidgePath(const Dataset& data)
      : problem_("Ridge", data.x, data.y, data.weights), wide_(data.x.cols() > data.rows()) {
    if (wide_) {
      design_ = evaluated(problem_.design(data.x));
      gram_ = gram_of(design_.transpose());
      right_ = problem_.y;
    } else {
      gram_ = gram_of(problem_.design(data.x));
      const Array pulls = problem_.y.cwiseProduct(problem_.roots);
      right_.resize(data.x.cols());
      for (Eigen::Index column = 0; column < right_.size(); ++column)
        right_[column] = sum_of((data.x.col(column).array() - problem_.means[column]) * pulls);
    }
    scale_ = std::max(gram_.trace(), 1e-300);
    reduced_.compute(gram_ / scale_);
    rotated_right_ = reduced_.matrixQ().transpose() * right_;
    diagonal_ = reduced_.diagonal();
    beside_ = reduced_.subDiagonal();
  }

  static std::size_t bytes_for(const Dataset& data) {
    const Eigen::Index side = std::min(data.rows(), data.x.cols());
    return sizeof(double) * to_size(data.x.cols() * (side + 1) + side * (2 * side + 5) + 2 * data.rows());
  }

  LinearRegressionModel<Matrix> solve(double alpha) const {
    const Vector solution = suits_tridiagonal(alpha) ? by_tridiagonal(alpha) : by_cholesky(alpha);
    Vector coefficients = wide_ ? Vector(design_.transpose() * solution) : solution;
    const double intercept = problem_.y_mean - coefficients.dot(problem_.means);
    return {std::move(coefficients), intercept};
  }

  // A vector for each row of the data, from which its leverage follows, in the tridiagonal basis.
  struct RowVectors {
    Matrix rotated;
  };

  RowVectors row_vectors(const Dataset& data) const {
    Matrix basis = reduced_.matrixQ();
    return {wide_ ? std::move(basis) : product(problem_.design(data.x), basis)};
  }

  // A row's error when it is left out is its own error over one minus its leverage.
  Vector leave_one_out(const Dataset& data, const RowVectors& rows, double alpha) const {
    Array spare = inverse_forms(data, rows, alpha);
    spare = wide_ ? Array(alpha * spare) : Array(1 - spare);
    spare -= weights_or_ones(data.weights, data.rows()).array() / problem_.total_weight;  // the intercept's part
    require(spare.minCoeff() > 1e-6, "Ridge: a row's leverage is too near 1 for the closed form");
    return data.y.array() - (data.y - solve(alpha).predict(data.x)).array() / spare;
  }

 private:
  // Rounding in the largest column would drown a smaller penalty. Cholesky's does not depend on the columns' units.
  bool suits_tridiagonal(double alpha) const { return alpha > 1e-9 * scale_; }

  // For each row's vector v, v' (gram + alpha)^-1 v.
  Array inverse_forms(const Dataset& data, const RowVectors& rows, double alpha) const {
    Array forms = Array::Zero(data.rows());
    if (!suits_tridiagonal(alpha)) {
      const Eigen::LDLT<Matrix> factors = factorise(alpha);
      for (Eigen::Index row = 0; row < forms.size(); ++row) {
        const Vector vector =
            wide_ ? Vector(Vector::Unit(data.rows(), row)) : Vector(problem_.design(data.x).row(row).transpose());
        forms[row] = vector.dot(Vector(factors.solve(vector)));
      }
      return forms;
    }
    Array eliminated = forms;
    double pivot = 1;
    for (Eigen::Index i = 0; i < diagonal_.size(); ++i) {
      const double beside = i == 0 ? 0 : scale_ * beside_[i - 1];
      eliminated = rows.rotated.col(i).array() - beside / pivot * eliminated;
      pivot = scale_ * diagonal_[i] + alpha - beside / pivot * beside;
      forms += eliminated.square() / pivot;
    }
    return forms;
  }

  Vector by_tridiagonal(double alpha) const {
    Vector pivots = diagonal_.array() * scale_ + alpha;
    Vector z = rotated_right_;
    for (Eigen::Index i = 1; i < z.size(); ++i) {
      const double factor = scale_ * beside_[i - 1] / pivots[i - 1];
      pivots[i] -= factor * scale_ * beside_[i - 1];
      z[i] -= factor * z[i - 1];
    }
    for (Eigen::Index i = z.size() - 1; i >= 0; --i) {
      z[i] = (z[i] - (i + 1 < z.size() ? scale_ * beside_[i] * z[i + 1] : 0)) / pivots[i];
    }
    return reduced_.matrixQ() * z;
  }

  Vector by_cholesky(double alpha) const { return factorise(alpha).solve(right_); }

  // The least of penalties keeps collinear columns solvable.
  Eigen::LDLT<Matrix> factorise(double alpha) const {
    Matrix penalised = gram_;
    for (Eigen::Index i = 0; i < penalised.rows(); ++i) penalised(i, i) += std::max(alpha, 1e-13 * gram_(i, i));
    return penalised.ldlt();
  }

  LeastSquares<Matrix> problem_;
  bool wide_;
  Matrix design_;  // only if wide
  Matrix gram_;
  Vector right_;
  double scale_ = 1;
  Eigen::Tridiagonalization<Matrix> reduced_{1};
  Vector rotated_right_;
  Vector diagonal_;
  Vector beside_;
};

}  // namespace detail

// Minimises the sum of squared errors plus alpha times that of the squared coefficients.
struct Ridge {
  static constexpr TaskKind task = TaskKind::regression;
  static constexpr bool takes_categories = false;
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
    return path_of<Matrix>(data, shared)->solve(alpha);
  }

  template <class Matrix = Eigen::MatrixXd>
  LeftOut leave_one_out(const Dataset& data, SharedWork& shared) const {
    const auto path = path_of<Matrix>(data, shared);
    const std::size_t bytes = sizeof(double) * detail::to_size(data.rows() * std::min(data.rows(), data.x.cols()));
    return {path->leave_one_out(data, *shared.get(0, bytes, [&] { return path->row_vectors(data); }), alpha)};
  }

 private:
  template <class Matrix>
  std::shared_ptr<const detail::RidgePath<Matrix>> path_of(const Dataset& data, SharedWork& shared) const {
    using Path = detail::RidgePath<Matrix>;
    detail::check_at_least("Ridge", "alpha", alpha, 0);
    detail::check_encoded("Ridge", data);
    return shared.get(0, Path::bytes_for(data), [&] { return Path(data); });
  }
};

}  // namespace hone
