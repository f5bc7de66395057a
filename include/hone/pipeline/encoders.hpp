// Encoders take the categorical columns, and pass the others on. In data that describes no columns, they take all.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// The categories of one column that have a code of their own.
struct Vocabulary {
  std::vector<double> values;  // ascending

  template <class = OnUse>
  Vocabulary(const Dataset& data, Eigen::Index column, int min_count, int max_categories) {
    std::vector<std::pair<double, double>> counts;  // of rows, whatever their weights
    for (const auto& [value, rows] : ColumnValues(data.x, column, {}).counts()) {
      if (rows >= min_count) counts.emplace_back(-rows, value);
    }
    std::sort(counts.begin(), counts.end());
    counts.resize(std::min(counts.size(), to_size(max_categories)));
    for (const auto& [rows, value] : counts) values.push_back(value);
    std::sort(values.begin(), values.end());
  }

  Eigen::Index size() const { return std::ssize(values); }

  // -1 for a rare, unseen or missing one.
  Eigen::Index code_of(double value) const { return place_among(values, value); }

  double value_of(double code) const {
    const bool known = is_finite(code) && code >= 0 && code < to_double(size());
    return known ? values[to_size(code)] : not_a_number;
  }
};

// Empty for a column that is passed on.
using Vocabularies = std::vector<std::optional<Vocabulary>>;

template <class = OnUse>
Vocabularies learn_categories(const Dataset& data, int min_count, int max_categories) {
  check_setting(min_count >= 1, "encoder: min_count", min_count, "at least 1");
  check_setting(max_categories >= 1, "encoder: max_categories", max_categories, "at least 1");
  Vocabularies all(to_size(data.x.cols()));
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    if (data.columns.empty() || is_categorical(data, column))
      all[to_size(column)].emplace(data, column, min_count, max_categories);
  }
  return all;
}

}  // namespace detail

// A column of 0 and 1 for each category. A rare, unseen or missing one is 0 in all of them.
struct OneHotEncoder {
  int min_count = 1;         // categories with fewer training rows are rare
  int max_categories = 100;  // and so are all but this many in a column

  struct Model {
    detail::Vocabularies vocabularies;

    template <class = OnUse>
    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      detail::check_width("OneHotEncoder", x, std::ssize(vocabularies));
      Eigen::MatrixXd flags = detail::zeros(x.rows(), width());
      for_each_cell(x.rows(), [&](const auto& known, Eigen::Index row, Eigen::Index column, Eigen::Index first) {
        if (!known) {
          flags(row, first) = x(row, column);
        } else if (const Eigen::Index code = known->code_of(x(row, column)); code >= 0) {
          flags(row, first + code) = 1;
        }
      });
      return flags;
    }

    Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& flags) const {
      detail::check_width("OneHotEncoder", flags, width());
      Eigen::MatrixXd x(flags.rows(), std::ssize(vocabularies));
      for_each_cell(x.rows(), [&](const auto& known, Eigen::Index row, Eigen::Index column, Eigen::Index first) {
        x(row, column) = known ? not_a_number : flags(row, first);
        for (Eigen::Index code = 0; known && code < known->size(); ++code) {
          if (flags(row, first + code) > 0.5) x(row, column) = known->values[detail::to_size(code)];
        }
      });
      return x;
    }

    template <class = OnUse>
    Columns columns(const Columns& input) const {
      Columns output;
      for (std::size_t column = 0; column < input.size(); ++column) {
        const auto& [name, levels] = input[column];
        if (!vocabularies[column]) {
          output.push_back({name});
          continue;
        }
        for (const double code : vocabularies[column]->values) {
          const bool named = code >= 0 && code < detail::to_double(levels.size());
          output.push_back({name + '=' + (named ? levels[detail::to_size(code)] : fmt::format("{}", code))});
        }
      }
      return output;
    }

   private:
    Eigen::Index width() const {
      Eigen::Index total = 0;
      for (const auto& known : vocabularies) total += known ? known->size() : 1;
      return total;
    }

    // `first` is where the input column's part of the output begins.
    template <class Visit>
    void for_each_cell(Eigen::Index rows, const Visit& visit) const {
      for (Eigen::Index column = 0, first = 0; const auto& known : vocabularies) {
        for (Eigen::Index row = 0; row < rows; ++row) visit(known, row, column, first);
        first += known ? known->size() : 1;
        ++column;
      }
    }
  };

  template <class = OnUse>
  Model fit(const Dataset& data) const {
    return {detail::learn_categories(data, min_count, max_categories)};
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::OneHotEncoder", {{"min_count", min_count}, {"max_categories", max_categories}});
  }
};

// Numbers the categories seen in training from 0, in ascending order. A rare, unseen or missing one is -1.
// The output counts as numbers, so before any model but trees it declares that this order means something.
struct OrdinalEncoder {
  int min_count = 1;

  struct Model {
    detail::Vocabularies vocabularies;

    template <class = OnUse>
    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      return recode(x, [](const auto& known, double value) { return detail::to_double(known.code_of(value)); });
    }

    template <class = OnUse>
    Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& codes) const {
      return recode(codes, [](const auto& known, double code) { return known.value_of(code); });
    }

    template <class = OnUse>
    static Columns columns(const Columns& input) {
      Columns output;
      for (const ColumnInfo& column : input) output.push_back({column.name});
      return output;
    }

   private:
    Eigen::MatrixXd recode(const Eigen::MatrixXd& given, const auto& change) const {
      Eigen::MatrixXd x = detail::evaluated(given);
      detail::check_width("OrdinalEncoder", x, std::ssize(vocabularies));
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        const auto& known = vocabularies[detail::to_size(column)];
        for (Eigen::Index row = 0; known && row < x.rows(); ++row) x(row, column) = change(*known, x(row, column));
      }
      return x;
    }
  };

  template <class = OnUse>
  Model fit(const Dataset& data) const {
    return {detail::learn_categories(data, min_count, std::numeric_limits<int>::max())};
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::OrdinalEncoder", {{"min_count", min_count}});
  }
};

}  // namespace hone
