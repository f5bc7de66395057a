#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <optional>
#include <system_error>
#include <utility>

#include <hone/data/csv.hpp>
#include <hone/data/names.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/blocks.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/storage/model/assembler.hpp>
#include <hone/storage/model/cell_reader.hpp>
#include <hone/storage/model/file_format.hpp>
#include <hone/storage/saved_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

// Below, a table has only the required columns, until `widened` gives it the others.
struct SavedModel::State {
  explicit State(detail::FileForm form)
      : assembled(detail::Assembler::assemble(std::move(form.model), form.columns.size())) {
    for (std::size_t column = 0; column < form.columns.size(); ++column) {
      if (!assembled.used[column]) continue;
      places.push_back(detail::to_index(column));
      required.columns.push_back(form.columns[column]);
      names.push_back(form.columns[column].name);
    }
    index.emplace(names).index_loose_forms();
    for (const ColumnInfo& column : required.columns) readers.emplace_back(column);
    for (const double label : assembled.model.classes()) {
      const bool named = label >= 0 && label < detail::to_double(form.class_names.size());
      class_names.push_back(named ? form.class_names[detail::to_size(label)] : fmt::format("{}", label));
    }
    assembled.model.layout = {.x = Eigen::MatrixXd(0, std::ssize(form.columns)),
                              .columns = std::move(form.columns),
                              .target_name = std::move(form.target_name),
                              .class_names = std::move(form.class_names)};
  }

  State(const State&) = delete;  // the index and the readers point into it
  State& operator=(const State&) = delete;

  // For each required column, its place among `count` given ones. A name that is spelt exactly goes before others.
  template <class NameAt>
  std::vector<std::size_t> locate(std::size_t count, const NameAt& name_at) const {
    std::vector<std::size_t> found(names.size(), count);
    for (std::size_t i = 0, next = 0; i < count; ++i) {
      const std::string_view name = detail::trim_blanks(name_at(i));
      const auto column = next < names.size() && names[next] == name ? next : index->find_one(name);
      if (!column) continue;
      std::size_t& place = found[*column];
      const bool exact = name == names[*column];
      if (place < count && exact == (detail::trim_blanks(name_at(place)) == names[*column]))
        detail::fail("column {} is given twice", detail::excerpt(names[*column]));
      if (place == count || exact) place = i;
      next = *column + 1;
    }
    std::vector<std::string> absent;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (found[column] == count) absent.push_back(names[column]);
    }
    if (!absent.empty())
      detail::fail("the model also needs {}. A cell without a value may be blank", detail::excerpts(absent));
    return found;
  }

  // `unseen` has a count for each column.
  std::vector<ColumnGaps> gaps_in(const Eigen::MatrixXd& table, const Rows& unseen) const {
    std::vector<ColumnGaps> gaps;
    for (std::size_t column = 0; column < names.size(); ++column) {
      const double* const cells = table.data() + detail::to_index(column) * table.rows();
      const Eigen::Index absent = std::count_if(cells, cells + table.rows(), is_nan);
      if (absent > 0) gaps.push_back({names[column], absent - unseen[column], unseen[column]});
    }
    return gaps;
  }

  // The other columns are 0, since a model may refuse a missing cell even where it ignores it.
  Eigen::MatrixXd widened(const Eigen::MatrixXd& table) const {
    Eigen::MatrixXd x = detail::zeros(table.rows(), std::ssize(assembled.used));
    for (Eigen::Index column = 0; column < table.cols(); ++column)
      std::copy_n(table.data() + column * x.rows(), x.rows(), x.data() + places[detail::to_size(column)] * x.rows());
    return x;
  }

  // run(x) for all rows, in blocks.
  template <class Run>
  auto apply(const Eigen::MatrixXd& table, const Run& run) const {
    return detail::in_blocks(table, detail::to_index(assembled.widest), [&](const Eigen::MatrixXd& rows) {
      return places.size() == assembled.used.size() ? run(rows) : run(widened(rows));
    });
  }

  BatchPrediction predict(const Eigen::MatrixXd& table, const Rows& unseen, const BatchOptions& options) const {
    using enum detail::Probabilities;
    const AnyModel& model = assembled.model;
    detail::require(!options.probabilities || assembled.probabilities != none, "the model gives no probabilities");
    BatchPrediction batch{.gaps = gaps_in(table, unseen)};
    try {
      if (options.probabilities)
        batch.probabilities = apply(table, [&](const Eigen::MatrixXd& x) { return model.probabilities(x); });
      batch.values = options.probabilities && assembled.probabilities == decide
                         ? detail::likeliest_classes(batch.probabilities, model.classes())
                         : apply(table, [&](const Eigen::MatrixXd& x) { return model.predict(x); });
    } catch (const Error& error) {
      if (batch.gaps.empty()) throw;
      std::vector<std::string> columns;
      columns.reserve(batch.gaps.size());
      for (const ColumnGaps& gaps : batch.gaps) columns.push_back(gaps.column);
      detail::fail("there are missing cells or unseen categories in {}, and the model failed: {}",
                   detail::excerpts(columns), error.what());
    }
    return batch;
  }

  detail::AssembledModel assembled;
  std::vector<std::string> class_names;

  // Of the required columns.
  Dataset required;
  Rows places;  // among all columns
  std::vector<std::string> names;
  std::optional<detail::NameIndex> index;
  std::vector<detail::CellReader> readers;
};

HONE_INLINE SavedModel::SavedModel(std::string_view bytes)
    : state_(std::make_shared<const State>(detail::decode_model(bytes))) {}

HONE_INLINE RowPrediction SavedModel::predict(std::span<const NamedCell> row) const {
  const auto found = state_->locate(row.size(), [&](std::size_t i) { return row[i].column; });
  Eigen::MatrixXd table(1, std::ssize(found));
  Rows unseen(found.size());
  for (std::size_t column = 0; column < found.size(); ++column) {
    const std::optional<double> value =
        std::visit([&](auto cell) { return state_->readers[column].read(cell); }, row[found[column]].value);
    table(detail::to_index(column)) = value.value_or(not_a_number);
    unseen[column] = value ? 0 : 1;
  }
  BatchPrediction batch = state_->predict(table, unseen, {.probabilities = has_probabilities()});
  RowPrediction prediction{.value = batch.values[0], .gaps = std::move(batch.gaps)};
  if (!class_names().empty()) prediction.label = class_name(prediction.value);
  if (has_probabilities()) prediction.probabilities = batch.probabilities.transpose();
  return prediction;
}

HONE_INLINE BatchPrediction SavedModel::predict(const std::vector<std::string>& header,
                                                const std::vector<std::vector<std::string>>& rows,
                                                const BatchOptions& options) const {
  const auto found = state_->locate(header.size(), [&](std::size_t i) -> std::string_view { return header[i]; });
  Eigen::MatrixXd table = detail::uninitialised(std::ssize(rows), std::ssize(found));
  Rows unseen(found.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    detail::require(rows[row].size() == header.size(), "row {} has {} cells, but the header has {}", row,
                    rows[row].size(), header.size());
    try {
      for (std::size_t column = 0; column < found.size(); ++column) {
        const std::optional<double> value = state_->readers[column].read(rows[row][found[column]]);
        table(detail::to_index(row), detail::to_index(column)) = value.value_or(not_a_number);
        unseen[column] += value ? 0 : 1;
      }
    } catch (const Error& error) {
      detail::fail("row {}, {}", row, error.what());
    }
  }
  return state_->predict(table, unseen, options);
}

HONE_INLINE BatchPrediction SavedModel::predict(const Dataset& data, const BatchOptions& options) const {
  detail::check_described(data);
  Rows unseen(state_->names.size());
  if (!data.columns.empty() && !unseen.empty())
    return state_->predict(detail::recoded_x(state_->required, data, unseen), unseen, options);
  if (!unseen.empty()) detail::check_width("the model", data.x, layout().x.cols());
  Eigen::MatrixXd table(data.rows(), std::ssize(unseen));
  for (Eigen::Index column = 0; const Eigen::Index place : state_->places) table.col(column++) = data.x.col(place);
  return state_->predict(table, unseen, options);
}

HONE_INLINE RowsToPredict SavedModel::read_csv(const std::filesystem::path& path, CsvOptions options,
                                               const std::vector<std::string>& keep) const {
  if (state_->names.empty()) options.header = options.header.value_or(true);  // no name could show which line it is
  return detail::read_csv_with_unseen(state_->required, path, options, keep);
}

HONE_INLINE const std::vector<std::string>& SavedModel::required_columns() const { return state_->names; }

HONE_INLINE const std::vector<std::string>& SavedModel::class_names() const { return state_->class_names; }

HONE_INLINE const std::string& SavedModel::class_name(double label) const {
  return state_->class_names[detail::class_index(model().classes(), label)];
}

HONE_INLINE bool SavedModel::has_probabilities() const {
  return state_->assembled.probabilities != detail::Probabilities::none;
}

HONE_INLINE const AnyModel& SavedModel::model() const { return state_->assembled.model; }

HONE_INLINE SavedModel load_model(const std::filesystem::path& path) try {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  detail::require(!error, "{}", error.message());
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  const auto read_up_to = [&](std::size_t end) {
    const std::size_t start = bytes.size();
    bytes.reserve(end);
    detail::prefer_huge_pages(bytes.data(), end);
    bytes.resize(end);
    if (!file.read(bytes.data() + start, detail::to_index(end - start)))
      detail::fail("{}", file.eof() ? "it changed while it was read" : std::generic_category().message(errno));
  };
  read_up_to(detail::to_size(std::min<std::uintmax_t>(size, sizeof(detail::ModelPreamble))));
  detail::ModelPreamble::read(bytes, size);
  read_up_to(detail::to_size(size));
  return SavedModel(bytes);
} catch (const Error& error) {
  detail::fail("cannot load {}: {}", path.string(), error.what());
}

}  // namespace hone
