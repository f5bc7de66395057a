// Data that the tests of several folders share.
#pragma once

#include <cstdint>

#include <Eigen/Core>

#include <hone/data/csv.hpp>
#include <hone/support/random.hpp>

namespace datasets {

inline const hone::Dataset& iris() {
  static const hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/iris.csv", {.target = "species"});
  return data;
}

inline const hone::Dataset& diabetes() {
  static const hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/diabetes.csv", {.target = "progression"});
  return data;
}

inline const hone::Dataset& breast_cancer() {
  static const hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/breast_cancer.csv", {.target = "diagnosis"});
  return data;
}

inline Eigen::MatrixXd noise(Eigen::Index rows, Eigen::Index columns, std::uint64_t seed) {
  hone::Rng rng(seed);
  Eigen::MatrixXd x(rows, columns);
  for (Eigen::Index i = 0; i < x.size(); ++i) x(i) = rng.normal();
  return x;
}

inline Eigen::VectorXd vector_of(std::initializer_list<double> values) {
  return Eigen::VectorXd::Map(values.begin(), std::ssize(values));
}

inline double largest_difference(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return hone::detail::huge;
  return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace datasets
