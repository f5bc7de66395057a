// The table that estimators are fitted on, and the checks of its shape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hone/linalg/matrix.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

// Row numbers, counted from 0.
using Rows = std::vector<Eigen::Index>;

struct ColumnInfo {
  std::string name{};
  std::vector<std::string> levels{};   // what the codes 0, 1, 2... stand for; empty for a column of numbers
  bool is_date = false;                // its numbers are seconds since 1970 began, in UTC
  std::optional<bool> day_first{};     // how 03/04/2020 is read in this column, if that is known
  std::vector<std::string> missing{};  // the user's own spellings of a missing cell; empty for the usual ones

  bool is_categorical() const { return !levels.empty(); }

  // Two categories can serve as a 0/1 column. With more, the order and spacing of the codes would mislead a model.
  bool needs_encoding() const { return levels.size() > 2; }

  bool operator==(const ColumnInfo&) const = default;
};

// A table of doubles with one row per sample. NaN marks a missing cell. Everything after `y` is optional.
struct Dataset {
  Eigen::MatrixXd x{};
  Eigen::VectorXd y{};
  Eigen::VectorXd weights{};
  std::vector<std::int64_t> groups{};
  std::vector<ColumnInfo> columns{};
  std::string target_name{};
  std::vector<std::string> class_names{};  // what the labels 0, 1, 2... stand for

  Eigen::Index rows() const { return x.rows(); }

  // The given rows, in that order, with the same names and codes.
  Dataset subset(std::span<const Eigen::Index> chosen) const;
};

namespace detail {

inline std::span<const double> as_span(const Eigen::VectorXd& values) {
  return {values.data(), to_size(values.size())};
}

// The chosen rows of a matrix or vector. An empty one, such as absent weights, stays empty.
template <class Dense>
Dense take_rows(const Dense& source, std::span<const Eigen::Index> chosen) {
  if (source.rows() == 0) return source;
  auto taken = uninitialised<Dense>(std::ssize(chosen), source.cols());
  for (Eigen::Index column = 0; column < source.cols(); ++column) {
    for (Eigen::Index i = 0; i < taken.rows(); ++i) taken(i, column) = source(chosen[to_size(i)], column);
  }
  return taken;
}

void check_rows_exist(std::span<const Eigen::Index> chosen, Eigen::Index rows);
void check_length(const char* what, Eigen::Index length, Eigen::Index rows);
void check_width(std::string_view owner, const Eigen::MatrixXd& x, Eigen::Index expected);

// `columns` must be empty, or have an entry for each column of x.
void check_described(const Dataset& data);

// What every supervised fit needs, whatever the model.
void check_targets(Eigen::Index rows, const Eigen::VectorXd& y, const Eigen::VectorXd& weights);

// The memory that the names of the columns and their categories take.
std::size_t bytes_of_names(const Dataset& data);

// Without weights, every row counts once.
inline double weight_of(const Eigen::VectorXd& weights, Eigen::Index row) {
  return weights.size() == 0 ? 1 : weights[row];
}

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/data/dataset_impl.hpp>
#endif
