// hone predict: applies a saved model to a CSV file.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <map>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <hone/automl/predictions.hpp>
#include <hone/data/names.hpp>
#include <hone/data/partition.hpp>
#include <hone/serve.hpp>
#include <hone/support/write_file.hpp>

#include "commands.hpp"
#include "files.hpp"

namespace command {
namespace {

using hone::detail::csv_label;
using hone::detail::to_size;

struct PredictRequest {
  std::string model;
  std::string table;
  std::string output;
  bool probabilities = false;
  std::vector<std::string> keep;
  hone::CsvOptions csv;
};

// A kept column may be the target itself, to set beside the prediction.
std::string header_line(const hone::SavedModel& model, const PredictRequest& request) {
  std::string target = model.layout().target_name.empty() ? "prediction" : model.layout().target_name;
  const auto is_target = [&](const std::string& name) { return hone::detail::equal_loosely(name, target); };
  if (std::ranges::any_of(request.keep, is_target)) target = "predicted " + target;
  std::string line;
  for (const std::string& name : request.keep) line += csv_label(name) + ',';
  line += csv_label(target);
  for (const std::string& name : model.class_names()) {
    if (request.probabilities) line += ',' + csv_label("probability of " + name);
  }
  return line + '\n';
}

// A block at a time, since the probabilities of all rows may not fit in memory. Returns the gaps by column.
std::map<std::string, hone::ColumnGaps> write_rows(const hone::SavedModel& model, const hone::RowsToPredict& rows,
                                                   const hone::BatchOptions& options, std::ostream& out) {
  constexpr Eigen::Index block_cells = 1 << 21;
  const Eigen::Index block = block_cells / (1 + std::ssize(model.class_names()));
  std::map<std::string, hone::ColumnGaps> all_gaps;
  for (Eigen::Index first = 0; first < rows.data.rows(); first += block) {
    const hone::Rows chosen = hone::detail::row_range(first, std::min(first + block, rows.data.rows()));
    const hone::BatchPrediction batch = model.predict(rows.data.subset(chosen), options);
    for (const hone::ColumnGaps& gaps : batch.gaps) {
      all_gaps[gaps.column].missing += gaps.missing;
      all_gaps[gaps.column].unseen += gaps.unseen;
    }
    for (Eigen::Index row = 0; row < batch.values.size(); ++row) {
      std::string line;
      for (const std::vector<std::string>& cells : rows.kept) line += csv_label(cells[to_size(first + row)]) + ',';
      const double value = batch.values[row];
      line += model.class_names().empty() ? fmt::format("{}", value) : csv_label(model.class_name(value));
      for (Eigen::Index k = 0; k < batch.probabilities.cols(); ++k)
        line += fmt::format(",{}", batch.probabilities(row, k));
      out << line << '\n';
    }
  }
  return all_gaps;
}

void predict_file(const PredictRequest& request) {
  check_outputs({request.model, request.table}, {request.output});
  const hone::SavedModel model = hone::load_model(request.model);
  hone::detail::require(!request.probabilities || model.has_probabilities(), "{} gives no probabilities",
                        request.model);
  const hone::RowsToPredict rows = model.read_csv(request.table, request.csv, request.keep);
  std::map<std::string, hone::ColumnGaps> all_gaps;
  hone::detail::write_file(request.output, [&](std::ostream& out) {
    out << header_line(model, request);
    all_gaps = write_rows(model, rows, {.probabilities = request.probabilities}, out);
  });
  for (const auto& [column, gaps] : all_gaps) {
    fmt::print(stderr,
               "warning: of {} cells in column {}, {} are missing and {} have a category that training lacked\n",
               rows.data.rows(), hone::detail::excerpt(column), gaps.missing, gaps.unseen);
  }
  fmt::print(stderr, "Wrote {} predictions to {}\n", rows.data.rows(), request.output);
}

}  // namespace

void add_predict(CLI::App& app) {
  const auto request = std::make_shared<PredictRequest>();
  CLI::App& predict = *app.add_subcommand("predict", "Applies a saved model to a table");
  predict.add_option("MODEL", request->model, "A file from `hone automl --save` or hone::save_model")->required();
  predict.add_option("TEST.csv", request->table, "A table with the columns that the model uses")->required();
  predict.add_option("-o,--output", request->output, "Where the predictions go, as CSV")->required();
  predict.add_flag("--probabilities", request->probabilities, "Add a column for each class");
  predict.add_option("--keep", request->keep, "A column to copy, such as an identifier; may be repeated")
      ->allow_extra_args(false);
  add_csv_flags(predict, request->csv);
  predict.callback([request] { predict_file(*request); });
}

}  // namespace command
