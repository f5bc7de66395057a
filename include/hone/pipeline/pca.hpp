#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <hone/core/on_use.hpp>
#include <hone/core/settings.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>

// After the core, whose warnings hone silences.
#include <Eigen/Eigenvalues>

namespace hone {

template <class Matrix = Eigen::MatrixXd>  // compiled on use
struct PcaModel {
  Eigen::RowVectorXd means{};
  Matrix directions{};          // a column for each component, whose largest entry is positive
  Eigen::VectorXd variances{};  // descending
  Eigen::VectorXd scales{};     // the deviations if whitened, and otherwise 1

  Matrix transform(const Matrix& x) const {
    detail::check_width("Pca", x, means.size());
    detail::check_complete("Pca", x);
    return Matrix(x.rowwise() - means) * Matrix(directions * scales.cwiseInverse().asDiagonal());
  }

  Matrix inverse_transform(const Matrix& components) const {
    detail::check_width("Pca", components, scales.size());
    Matrix x = components * Matrix(scales.asDiagonal() * directions.transpose());
    x.rowwise() += means;
    return x;
  }
};

// Principal components. Those without variance are never kept, unless there are no others.
struct Pca {
  using Model = PcaModel<>;

  std::optional<int> components{};  // at most this many
  double variance = 1;              // and no more than explain this share of it
  bool whiten = false;

  template <class Matrix = Eigen::MatrixXd>
  PcaModel<Matrix> fit(const Dataset& data) const {
    detail::check_setting(components.value_or(1) >= 1, "Pca: components", components.value_or(1), "at least 1");
    detail::check_setting(variance > 0 && variance <= 1, "Pca: variance", variance, "above 0 and at most 1");
    detail::require(data.x.size() > 0, "Pca: x is empty");
    detail::check_complete("Pca", data.x);
    PcaModel<Matrix> model{.means = Eigen::RowVectorXd(data.x.cols())};
    for (Eigen::Index column = 0; column < data.x.cols(); ++column)
      model.means[column] = detail::ColumnValues(data, column).mean();
    Matrix x = data.x.rowwise() - model.means;
    if (data.weights.size() > 0) x.array().colwise() *= (data.weights.array() / data.weights.mean()).sqrt();
    x /= std::sqrt(std::max(1.0, detail::to_double(data.rows() - 1)));

    const bool wide = x.cols() > x.rows();
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(wide ? Matrix(x * x.transpose()) : Matrix(x.transpose() * x));
    detail::require(solver.info() == Eigen::Success, "Pca: the covariances overflow: scale the columns");
    const Eigen::VectorXd all = solver.eigenvalues().reverse();
    const Eigen::Index count = count_for(all);
    model.variances = all.head(count);
    model.directions = solver.eigenvectors().rightCols(count).rowwise().reverse();
    if (wide) model.directions = Matrix(x.transpose() * model.directions);
    model.scales.setOnes(count);
    for (Eigen::Index k = 0; k < count; ++k) {
      auto direction = model.directions.col(k);
      direction.normalize();
      if (direction.maxCoeff() < -direction.minCoeff()) direction *= -1;
      if (whiten && all[k] > 0) model.scales[k] = std::sqrt(all[k]);
    }
    return model;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Pca", {{"components", components}, {"variance", variance}, {"whiten", whiten}});
  }

 private:
  Eigen::Index count_for(const Eigen::VectorXd& variances) const {
    const Eigen::Index most =
        std::min<Eigen::Index>(variances.size(), components.value_or(static_cast<int>(variances.size())));
    const double wanted = variance * variances.sum();
    Eigen::Index count = 1;
    for (double found = variances[0]; count < most && found < wanted && variances[count] > 1e-14 * variances[0];
         ++count) {
      found += variances[count];
    }
    return count;
  }
};

}  // namespace hone
