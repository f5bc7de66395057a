// Class labels are whole numbers held in doubles. Wherever there is a column per class, labels ascend.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

namespace detail {

inline constexpr std::size_t max_classes = 10'000;

// The index of `value` among distinct, ascending values, or -1. Most labels and codes are consecutive integers, so the
// offset from the first is tried before a binary search.
inline std::ptrdiff_t place_among(std::span<const double> values, double value) {
  if (values.empty()) return -1;
  const double guess = std::abs(value - values.front());
  if (magnitude_bits(guess) < magnitude_bits(to_double(std::ssize(values))) &&
      values[to_size(to_index(guess))] == value)
    return to_index(guess);
  const auto place = std::lower_bound(values.begin(), values.end(), value);
  return !is_nan(value) && place != values.end() && *place == value ? place - values.begin() : -1;
}

}  // namespace detail

// The distinct labels, ascending.
inline std::vector<double> classes_of(std::span<const double> labels) {
  std::vector<double> classes;
  for (const double label : labels) {
    if (detail::place_among(classes, label) >= 0) continue;
    detail::require(is_finite(label) && label == std::floor(label),
                    "the class label {} is not a whole number: a target like this one calls for regression", label);
    detail::require(classes.size() < detail::max_classes,
                    "the target has more than {} classes: is it an identifier, or a quantity for regression?",
                    detail::max_classes);
    classes.insert(std::lower_bound(classes.begin(), classes.end(), label), label);
  }
  return classes;
}

namespace detail {

inline std::size_t class_index(std::span<const double> classes, double label) {
  const std::ptrdiff_t place = place_among(classes, label);
  require(place >= 0, "the label {} is not one of the classes", label);
  return to_size(place);
}

inline Eigen::VectorXd class_indices(std::span<const double> classes, const Eigen::VectorXd& labels) {
  Eigen::VectorXd indices(labels.size());
  for (Eigen::Index i = 0; i < labels.size(); ++i) indices[i] = to_double(class_index(classes, labels[i]));
  return indices;
}

// For each row, the class with the highest score. A tie goes to the lower label.
inline Eigen::VectorXd likeliest_classes(const Eigen::MatrixXd& scores, std::span<const double> classes) {
  Eigen::VectorXd labels(scores.rows());
  for (Eigen::Index row = 0; row < scores.rows(); ++row) labels[row] = classes[to_size(highest_in_row(scores, row))];
  return labels;
}

}  // namespace detail
}  // namespace hone
