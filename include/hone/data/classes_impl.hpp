#pragma once

#include <hone/data/classes.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

inline constexpr std::size_t max_classes = 10'000;

HONE_INLINE std::vector<double> classes_of(std::span<const double> labels) {
  std::vector<double> classes;
  for (const double label : labels) {
    if (place_among(classes, label) >= 0) continue;
    require(is_finite(label) && label == std::floor(label),
            "the class label {} is not a whole number: a target like this one calls for regression", label);
    require(classes.size() < max_classes,
            "the target has more than {} classes: is it an identifier, or a quantity for regression?", max_classes);
    classes.insert(std::lower_bound(classes.begin(), classes.end(), label), label);
  }
  return classes;
}

HONE_INLINE Eigen::VectorXd class_indices(std::span<const double> classes, const Eigen::VectorXd& labels) {
  Eigen::VectorXd indices(labels.size());
  for (Eigen::Index i = 0; i < labels.size(); ++i) indices[i] = to_double(class_index(classes, labels[i]));
  return indices;
}

HONE_INLINE Eigen::VectorXd likeliest_classes(const Eigen::MatrixXd& scores, std::span<const double> classes) {
  Eigen::VectorXd labels(scores.rows());
  for (Eigen::Index row = 0; row < scores.rows(); ++row) labels[row] = classes[to_size(highest_in_row(scores, row))];
  return labels;
}

HONE_INLINE Eigen::MatrixXd class_probabilities(Eigen::MatrixXd outputs, std::size_t classes) {
  if (classes == 1) outputs.setOnes();
  if (classes != 2 || outputs.cols() == 2) return outputs;
  Eigen::MatrixXd both(outputs.rows(), 2);
  for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
    both(row, 0) = 1 - outputs(row, 0);
    both(row, 1) = outputs(row, 0);
  }
  return both;
}

}  // namespace hone::detail
