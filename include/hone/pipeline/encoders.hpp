// Encoders take the categorical columns, and pass the others on. In data that describes no columns, they take all.
#pragma once

#include <iterator>
#include <optional>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// The categories of one column that have a code of their own.
struct Vocabulary {
  std::vector<double> values;  // ascending

  Eigen::Index size() const { return std::ssize(values); }

  // -1 for a rare, unseen or missing category.
  Eigen::Index code_of(double value) const { return place_among(values, value); }

  double value_of(double code) const {
    const bool known = is_finite(code) && code >= 0 && code < to_double(size());
    return known ? values[to_size(code)] : not_a_number;
  }
};

// An entry for each column, which is empty if the column is passed on.
using Vocabularies = std::vector<std::optional<Vocabulary>>;

}  // namespace detail

// A column of 0 and 1 for each category. A rare, unseen or missing one is 0 in all of them.
struct OneHotEncoder {
  int min_count = 1;         // categories with fewer training rows are rare
  int max_categories = 100;  // and so are all but this many in a column

  struct Model {
    detail::Vocabularies vocabularies;

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& flags) const;
    Columns columns(const Columns& input) const;
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

// Numbers the categories seen in training from 0, in ascending order. A rare, unseen or missing one is -1.
// The output counts as numbers, so any model but trees will take the order of the codes to mean something.
struct OrdinalEncoder {
  int min_count = 1;

  struct Model {
    detail::Vocabularies vocabularies;

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& codes) const;
    static Columns columns(const Columns& input);
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/encoders_impl.hpp>
#endif
