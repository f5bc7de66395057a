#pragma once

#include <cstdint>
#include <fstream>
#include <string>

#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>

#include "stopwatch.hpp"

namespace bench {

using Table = hone::TrainAndTest;

// As tables.py writes it.
inline Table read_table(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  const auto read = [&](auto* values, Eigen::Index count) { file.read(reinterpret_cast<char*>(values), count * 8); };
  Table table;
  for (hone::Dataset* part : {&table.train, &table.test}) {
    std::int64_t shape[3];  // rows, columns, categorical columns
    read(shape, 3);
    part->x.resize(shape[0], shape[1]);
    part->y.resize(shape[0]);
    read(part->x.data(), part->x.size());
    read(part->y.data(), part->y.size());
    if (shape[2] == 0) continue;
    part->columns.assign(hone::detail::to_size(shape[2]), {.name = "text", .levels = {"first"}});
    part->columns.resize(hone::detail::to_size(shape[1]), {.name = "number"});
  }
  return table;
}

// The check is the accuracy, or R².
template <hone::Estimator E>
auto fit_and_predict(const E& estimator) {
  return [estimator](const Table& table, Stopwatch& timed) {
    const auto model = timed("fit", [&] { return hone::fit(estimator, table.train); });
    const Eigen::ArrayXd predicted = timed("predict", [&]() -> Eigen::VectorXd { return model.predict(table.test.x); });
    const auto truth = table.test.y.array();
    if (hone::Classifier<E>) return (predicted == truth).template cast<double>().mean();
    return 1 - (predicted - truth).square().sum() / (truth - truth.mean()).square().sum();
  };
}

// The check is the mean probability of the true class.
template <hone::Estimator E>
auto fit_and_give_probabilities(const E& estimator) {
  return [estimator](const Table& table, Stopwatch& timed) {
    const auto model = timed("fit", [&] { return hone::fit(estimator, table.train); });
    const Eigen::MatrixXd chances = timed("probabilities", [&] { return model.probabilities(table.test.x); });
    double sum = 0;
    for (Eigen::Index row = 0; row < chances.rows(); ++row)
      sum += chances(row, hone::detail::to_index(table.test.y[row]));
    return sum / hone::detail::to_double(chances.rows());
  };
}

}  // namespace bench
