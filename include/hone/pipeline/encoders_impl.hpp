#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/encoders.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// The most frequent categories, up to `max_categories`, among those with at least `min_count` rows.
inline Vocabulary frequent_categories(const Dataset& data, Eigen::Index column, int min_count, int max_categories) {
  std::vector<std::pair<double, double>> counts;  // of rows, whatever their weights
  for (const auto& [value, rows] : ColumnValues(data.x, column, {}).counts()) {
    if (rows >= min_count) counts.emplace_back(-rows, value);
  }
  std::sort(counts.begin(), counts.end());
  counts.resize(std::min(counts.size(), to_size(max_categories)));
  std::vector<double> values;
  values.reserve(counts.size());
  for (const auto& [rows, value] : counts) values.push_back(value);
  std::sort(values.begin(), values.end());
  return {std::move(values)};
}

inline Vocabularies learn_categories(const Dataset& data, int min_count, int max_categories) {
  check_setting(min_count >= 1, "encoder: min_count", min_count, "at least 1");
  check_setting(max_categories >= 1, "encoder: max_categories", max_categories, "at least 1");
  Vocabularies all(to_size(data.x.cols()));
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    if (data.columns.empty() || is_categorical(data, column))
      all[to_size(column)] = frequent_categories(data, column, min_count, max_categories);
  }
  return all;
}

inline Eigen::Index one_hot_width(const Vocabularies& vocabularies) {
  Eigen::Index total = 0;
  for (const auto& known : vocabularies) total += known ? known->size() : 1;
  return total;
}

// `given`, with change(vocabulary, cell) in place of each cell of a column that has a vocabulary.
template <class Change>
Eigen::MatrixXd map_categories(const Vocabularies& vocabularies, const Eigen::MatrixXd& given, const Change& change) {
  Eigen::MatrixXd x = evaluated(given);
  check_width("OrdinalEncoder", x, std::ssize(vocabularies));
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    const auto& known = vocabularies[to_size(column)];
    for (Eigen::Index row = 0; known && row < x.rows(); ++row) x(row, column) = change(*known, x(row, column));
  }
  return x;
}

}  // namespace detail

HONE_INLINE Eigen::MatrixXd OneHotEncoder::Model::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("OneHotEncoder", x, std::ssize(vocabularies));
  Eigen::MatrixXd flags = detail::zeros(x.rows(), detail::one_hot_width(vocabularies));
  for (Eigen::Index column = 0, first = 0; const auto& known : vocabularies) {
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      if (!known) {
        flags(row, first) = x(row, column);
      } else if (const Eigen::Index code = known->code_of(x(row, column)); code >= 0) {
        flags(row, first + code) = 1;
      }
    }
    first += known ? known->size() : 1;
    ++column;
  }
  return flags;
}

HONE_INLINE Eigen::MatrixXd OneHotEncoder::Model::inverse_transform(const Eigen::MatrixXd& flags) const {
  detail::check_width("OneHotEncoder", flags, detail::one_hot_width(vocabularies));
  Eigen::MatrixXd x(flags.rows(), std::ssize(vocabularies));
  const double* flag = flags.data();
  double unflagged = 0;  // takes the writes that do not count, which avoids an unpredictable branch
  for (double* cells = x.data(); const auto& known : vocabularies) {
    if (known) {
      std::fill_n(cells, x.rows(), not_a_number);
      for (const double value : known->values) {
        for (Eigen::Index row = 0; row < x.rows(); ++row) *(*flag++ > 0.5 ? &cells[row] : &unflagged) = value;
      }
    } else {
      std::copy_n(std::exchange(flag, flag + x.rows()), x.rows(), cells);
    }
    cells += x.rows();
  }
  return x;
}

HONE_INLINE Columns OneHotEncoder::Model::columns(const Columns& input) const {
  Columns output;
  for (std::size_t column = 0; column < input.size(); ++column) {
    if (!vocabularies[column]) {
      output.push_back(input[column]);
      continue;
    }
    const std::string& name = input[column].name;
    const std::vector<std::string>& levels = input[column].levels;
    for (const double code : vocabularies[column]->values) {
      const bool named = code >= 0 && code < detail::to_double(levels.size());
      output.push_back({name + '=' + (named ? levels[detail::to_size(code)] : fmt::format("{}", code))});
    }
  }
  return output;
}

HONE_INLINE OneHotEncoder::Model OneHotEncoder::fit(const Dataset& data) const {
  return {detail::learn_categories(data, min_count, max_categories)};
}

HONE_INLINE CppText OneHotEncoder::cpp() const { return cpp_struct("hone::OneHotEncoder", *this); }

HONE_INLINE Eigen::MatrixXd OrdinalEncoder::Model::transform(const Eigen::MatrixXd& x) const {
  return detail::map_categories(
      vocabularies, x, [](const auto& known, double value) { return detail::to_double(known.code_of(value)); });
}

HONE_INLINE Eigen::MatrixXd OrdinalEncoder::Model::inverse_transform(const Eigen::MatrixXd& codes) const {
  return detail::map_categories(vocabularies, codes,
                                [](const auto& known, double code) { return known.value_of(code); });
}

HONE_INLINE Columns OrdinalEncoder::Model::columns(const Columns& input) {
  Columns output = input;
  for (ColumnInfo& column : output) column.levels.clear();
  return output;
}

HONE_INLINE OrdinalEncoder::Model OrdinalEncoder::fit(const Dataset& data) const {
  return {detail::learn_categories(data, min_count, std::numeric_limits<int>::max())};
}

HONE_INLINE CppText OrdinalEncoder::cpp() const { return cpp_struct("hone::OrdinalEncoder", *this); }

}  // namespace hone
