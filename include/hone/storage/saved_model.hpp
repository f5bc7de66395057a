// A model from a file, which predicts from raw cells by the names of their columns.
#pragma once

#include <concepts>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include <hone/data/csv.hpp>
#include <hone/data/dataset.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

// A view of a column's name and of its cell: text as a file would spell it, or a number.
struct NamedCell {
  NamedCell(std::string_view name, std::string_view text) : column(name), value(text) {}

  template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool> && !std::same_as<Number, char>)
  NamedCell(std::string_view name, Number number) : column(name), value(detail::to_double(number)) {}

  std::string_view column;
  std::variant<std::string_view, double> value;
};

// The cells of one column that the model had to do without.
struct ColumnGaps {
  std::string column;
  Eigen::Index missing = 0;
  Eigen::Index unseen = 0;  // categories that training did not have

  bool operator==(const ColumnGaps&) const = default;
};

struct RowPrediction {
  double value = 0;                 // the quantity, or the label of the class
  std::string label{};              // the text of the class; empty for regression
  Eigen::VectorXd probabilities{};  // for each of the model's classes, if it gives any
  std::vector<ColumnGaps> gaps{};
};

struct BatchPrediction {
  Eigen::VectorXd values{};
  Eigen::MatrixXd probabilities{};  // a row for each row, if they were asked for
  std::vector<ColumnGaps> gaps{};   // for each column that had any
};

struct BatchOptions {
  bool probabilities = false;
};

// It never changes, so any number of threads may use it. Copies share the model.
class SavedModel {
 public:
  // From the bytes of a file.
  explicit SavedModel(std::string_view bytes);

  // One row. Its cells may come in any order, and those of other columns are ignored.
  RowPrediction predict(std::span<const NamedCell> row) const;
  RowPrediction predict(std::initializer_list<NamedCell> row) const { return predict({row.begin(), row.size()}); }

  // The same for a container of pairs, such as a std::map.
  template <std::ranges::forward_range Row>
    requires requires(const std::ranges::range_value_t<Row>& cell) { NamedCell(cell.first, cell.second); }
  RowPrediction predict(const Row& row) const {
    std::vector<NamedCell> cells;
    cells.reserve(detail::to_size(std::ranges::distance(row)));
    for (const auto& [column, value] : row) cells.emplace_back(column, value);
    return predict(cells);
  }

  // Many rows: as cells under a header, or as a data set with any codes.
  BatchPrediction predict(const std::vector<std::string>& header, const std::vector<std::vector<std::string>>& rows,
                          const BatchOptions& options = {}) const;
  BatchPrediction predict(const Dataset& data, const BatchOptions& options = {}) const;

  // The required columns of a file, for `predict`, and the cells of the columns to `keep`, such as an identifier.
  RowsToPredict read_csv(const std::filesystem::path& path, CsvOptions options = {},
                         const std::vector<std::string>& keep = {}) const;

  // Those that can change a prediction, and so must be given.
  const std::vector<std::string>& required_columns() const;

  // The text of each class, in the order of the probabilities. Empty for regression.
  const std::vector<std::string>& class_names() const;

  // The text of the class with this label.
  const std::string& class_name(double label) const;

  bool has_probabilities() const;

  // The names and codes of the training data.
  const Dataset& layout() const { return model().layout; }

  // The model itself, which takes a matrix of all those columns.
  const AnyModel& model() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

SavedModel load_model(const std::filesystem::path& path);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/storage/saved_model_impl.hpp>
#endif
