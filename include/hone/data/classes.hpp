// Class labels are whole numbers held in doubles. Wherever there is a column per class, labels ascend.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/error.hpp>
#include <hone/core/numeric.hpp>

namespace hone {

inline constexpr std::size_t max_classes = 10'000;

// The distinct labels, ascending.
inline std::vector<double> classes_of(std::span<const double> labels) {
  std::vector<double> classes;
  for (const double label : labels) {
    detail::require(is_finite(label) && label == std::floor(label),
                    "the class label {} is not a whole number: a target like this one calls for regression", label);
    const auto place = std::ranges::lower_bound(classes, label);
    if (place != classes.end() && *place == label) continue;
    detail::require(classes.size() < max_classes,
                    "the target has more than {} classes: is it an identifier, or a quantity for regression?",
                    max_classes);
    classes.insert(place, label);
  }
  return classes;
}

namespace detail {

inline std::size_t class_index(std::span<const double> classes, double label) {
  const auto place = std::ranges::lower_bound(classes, label);
  require(place != classes.end() && *place == label, "the label {} is not one of the classes", label);
  return to_size(place - classes.begin());
}

inline Eigen::VectorXd class_indices(std::span<const double> classes, const Eigen::VectorXd& labels) {
  Eigen::VectorXd indices(labels.size());
  for (Eigen::Index i = 0; i < labels.size(); ++i) indices[i] = to_double(class_index(classes, labels[i]));
  return indices;
}

// For each row, the class with the highest score. A tie goes to the lower label.
inline Eigen::VectorXd likeliest_classes(const Eigen::MatrixXd& scores, std::span<const double> classes) {
  Eigen::VectorXd labels(scores.rows());
  for (Eigen::Index row = 0; row < scores.rows(); ++row) {
    Eigen::Index best = 0;
    for (Eigen::Index column = 1; column < scores.cols(); ++column) {
      if (scores(row, column) > scores(row, best)) best = column;
    }
    labels[row] = classes[to_size(best)];
  }
  return labels;
}

}  // namespace detail
}  // namespace hone
