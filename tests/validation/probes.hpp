// Small estimators whose results can be worked out by hand.
#pragma once

#include <stdexcept>
#include <vector>

#include <Eigen/Core>

#include <hone/data.hpp>

namespace probes {

// Predicts a multiple of the training mean. It fails if the factor is negative and it sees the row y = 1.
struct Mean {
  double factor = 1;
  int* fits = nullptr;

  struct Model {
    double level;
    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return Eigen::VectorXd::Constant(x.rows(), level); }
    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const { return x.array() - level; }
  };

  Model fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& y) const {
    if (fits != nullptr) ++*fits;
    if (factor < 0 && y[0] == 1) throw std::runtime_error("singular matrix");
    return {factor * y.mean()};
  }
};

inline hone::Dataset one_to_ten() {
  return {.x = Eigen::MatrixXd::Zero(10, 1), .y = Eigen::VectorXd::LinSpaced(10, 1, 10)};
}

}  // namespace probes
