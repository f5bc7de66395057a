// features_validation FEATURE TABLE
#include <cstdint>
#include <vector>

#include <hone/models/naive_bayes.hpp>
#include <hone/models/ridge.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>
#include <hone/validation/nested.hpp>

#include "support/features/table.hpp"

namespace {

using bench::Stopwatch;
using bench::Table;
using hone::detail::to_double;

// The check is the number of training rows in all folds.
template <hone::Splitter S>
auto splitting(const S& splitter, bool grouped = false) {
  return [=](const Table& table, Stopwatch& timed) {
    hone::Dataset data = table.train;
    for (Eigen::Index row = 0; grouped && row < data.rows(); ++row)
      data.groups.push_back(row * 7919 % (data.rows() / 5));
    return timed("", [&] {
      const hone::Folds folds = splitter.split(data);
      double rows = 0;
      for (std::size_t fold = 0; fold < folds.size(); ++fold) rows += to_double(folds[fold].train.size());
      return rows;
    });
  };
}

double hold_rows_out(const Table& table, Stopwatch& timed) {
  return to_double(timed("", [&] { return hone::train_test_split(table.train); }).test.x.size());
}

// The table's columns are the probabilities of its classes, or else the first is the prediction.
template <hone::Metric M>
auto scoring(const M& metric) {
  return [=](const Table& table, Stopwatch& timed) {
    const hone::Dataset& data = table.train;
    hone::Predictions p{
        .truth = data.y, .predicted = data.x.col(0), .probabilities = data.x, .decision_values = data.x};
    if constexpr (requires { M::needs; }) {
      p.classes = hone::detail::classes_of(hone::detail::as_span(data.y));
      p.predicted = hone::detail::likeliest_classes(data.x, p.classes);
    }
    return timed("", [&] { return metric(p); });
  };
}

constexpr hone::KFold in_order{.shuffle = false};

double cross_validate(const Table& table, Stopwatch& timed) {
  const hone::Metrics metrics{hone::LogLoss{}, hone::F1{}};
  return timed("", [&] { return hone::cross_validate(hone::GaussianNb{}, table.train, in_order, metrics); }).score;
}

double leave_one_out(const Table& table, Stopwatch& timed) {
  return timed("", [&] {
    return hone::cross_validate(hone::Ridge{}, table.train, hone::LeaveOneOut{}, hone::MeanSquaredError{}).score;
  });
}

auto penalties() { return hone::Space{hone::param("alpha", &hone::Ridge::alpha, hone::Real{0.01, 100}.log())}; }

auto tuning(const hone::TuneOptions& options) {
  return [=](const Table& table, Stopwatch& timed) {
    return timed("", [&] {
      return hone::tune(penalties(), table.train, hone::Grid{}, in_order, hone::R2{}, {}, options).best_score();
    });
  };
}

double nested(const Table& table, Stopwatch& timed) {
  return timed("", [&] {
    return hone::nested_cross_validate(penalties(), table.train, hone::Grid{.resolution = 3}, in_order, in_order,
                                       hone::R2{})
        .score;
  });
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const bench::Features<Table> features{
      {"KFold", splitting(hone::KFold{})},
      {"StratifiedKFold", splitting(hone::StratifiedKFold{})},
      {"GroupKFold", splitting(hone::GroupKFold{.shuffle = false}, true)},
      {"HoldOut", splitting(hone::HoldOut{})},
      {"HoldOut stratified", splitting(hone::HoldOut{.stratify = true})},
      {"HoldOut grouped", splitting(hone::HoldOut{}, true)},
      {"Repeated", splitting(hone::Repeated{hone::KFold{}, 3})},
      {"TimeSeriesSplit", splitting(hone::TimeSeriesSplit{})},
      {"LeaveOneOut", splitting(hone::LeaveOneOut{})},
      {"train_test_split", hold_rows_out},
      {"MeanSquaredError", scoring(hone::MeanSquaredError{})},
      {"RootMeanSquaredError", scoring(hone::RootMeanSquaredError{})},
      {"MeanAbsoluteError", scoring(hone::MeanAbsoluteError{})},
      {"R2", scoring(hone::R2{})},
      {"Accuracy", scoring(hone::Accuracy{})},
      {"BalancedAccuracy", scoring(hone::BalancedAccuracy{})},
      {"Precision", scoring(hone::Precision{})},
      {"Recall", scoring(hone::Recall{})},
      {"F1", scoring(hone::F1{})},
      {"LogLoss", scoring(hone::LogLoss{})},
      {"RocAuc", scoring(hone::RocAuc{})},
      {"cross_validate", cross_validate},
      {"cross_validate leaving one out", leave_one_out},
      {"tune", tuning({})},
      {"tune by rows", tuning({.steps = hone::Steps::rows})},
      {"nested_cross_validate", nested},
  };
  bench::run_feature(features, argv[1], bench::read_table(argv[2]));
}
