#pragma once

#include "recorded.hpp"
#include "support/datasets.hpp"

inline double distance_from(const recorded::Table& table, const Eigen::MatrixXd& found) {
  Eigen::MatrixXd expected(std::ssize(table), std::ssize(table.front()));
  for (Eigen::Index i = 0; const auto& row : table)
    expected.row(i++) = Eigen::RowVectorXd::Map(row.data(), std::ssize(row));
  return datasets::largest_difference(expected, found);
}

// The rows of iris whose outputs are recorded.
inline Eigen::MatrixXd three_flowers() { return datasets::iris().subset(hone::Rows{0, 70, 133}).x; }

inline hone::Dataset with_weights(hone::Dataset data) {
  data.weights.resize(data.rows());
  for (Eigen::Index row = 0; row < data.rows(); ++row) data.weights[row] = static_cast<double>(1 + row % 3);
  return data;
}
