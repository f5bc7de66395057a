// Class labels are whole numbers held in doubles. Wherever there is a column per class, labels ascend.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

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

// The distinct labels, ascending.
std::vector<double> classes_of(std::span<const double> labels);

inline std::size_t class_index(std::span<const double> classes, double label) {
  const std::ptrdiff_t place = place_among(classes, label);
  require(place >= 0, "the label {} is not one of the classes", label);
  return to_size(place);
}

Eigen::VectorXd class_indices(std::span<const double> classes, const Eigen::VectorXd& labels);

// For each row, the class with the highest score. A tie goes to the lower label.
Eigen::VectorXd likeliest_classes(const Eigen::MatrixXd& scores, std::span<const double> classes);

// A column for each of so many classes. With up to two, a booster gives only the probability of the higher.
// With none, the outputs are predictions, and stay as they are.
Eigen::MatrixXd class_probabilities(Eigen::MatrixXd outputs, std::size_t classes);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/data/classes_impl.hpp>
#endif
