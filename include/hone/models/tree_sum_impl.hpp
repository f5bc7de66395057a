#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <hone/estimator/blocks.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/models/tree_sum.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

inline Eigen::MatrixXd apply_link(InverseLink link, Eigen::MatrixXd margins) {
  constexpr double limit = 700;  // exp(limit) is finite
  if (link == InverseLink::softmax) return softmax(std::move(margins));
  for (double& value : std::span(margins.data(), to_size(margins.size()))) {
    if (link == InverseLink::logistic) value = 1 / (1 + std::exp(std::min(-value, limit)));
    if (link == InverseLink::exponential) value = std::exp(std::min(value, limit));
    if (link == InverseLink::step) value = as_number(value > 0);
  }
  return margins;
}

HONE_INLINE Eigen::VectorXd TreeSum::predict(const Eigen::MatrixXd& x) const {
  if (classes.empty()) return apply_link(link, margins(x));
  return likeliest_in_blocks(x, classes, [&](const Eigen::MatrixXd& rows) { return probabilities(rows); });
}

HONE_INLINE Eigen::MatrixXd TreeSum::probabilities(const Eigen::MatrixXd& x) const {
  require(!classes.empty(), "a model for regression gives no probabilities");
  return class_probabilities(apply_link(link, margins(x)), classes.size());
}

HONE_INLINE Eigen::MatrixXd TreeSum::margins(const Eigen::MatrixXd& x) const {
  if (inputs > 0) check_query("trees", x, inputs, Cells::compared);
  Eigen::MatrixXd sums = uninitialised(x.rows(), std::ssize(base));
  for (Eigen::Index output = 0; output < sums.cols(); ++output) {
    std::fill_n(sums.data() + output * x.rows(), x.rows(), base[to_size(output)]);
    for (Eigen::Index column = 0; column < slopes.rows(); ++column) {
      for (Eigen::Index row = 0; row < x.rows(); ++row)
        sums(row, output) += is_nan(x(row, column)) ? 0 : slopes(column, output) * x(row, column);
    }
  }
  trees.add_outputs(x, sums);
  sums /= divisor;
  return sums;
}

}  // namespace hone::detail
