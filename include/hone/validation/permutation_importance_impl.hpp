#pragma once

#include <cstddef>
#include <vector>

#include <hone/data/partition.hpp>
#include <hone/support/config.hpp>
#include <hone/support/order.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>
#include <hone/support/spread.hpp>
#include <hone/validation/permutation_importance.hpp>

namespace hone::detail {

HONE_INLINE std::vector<ColumnImportance> permute_columns(Dataset data,
                                                          const std::function<double(const Dataset&)>& score,
                                                          Direction direction, const PermutationOptions& options) {
  check_at_least("permutation_importance", "repeats", options.repeats, 1);
  check_described(data);
  const double whole = score(data);
  // Rows without a target or without weight count as absent, so they neither give a cell nor take one.
  const Rows rows = split_where(data.rows(), [&](Eigen::Index row) {
                      return !is_nan(data.y[row]) && weight_of(data.weights, row) > 0;
                    }).test;
  std::vector<ColumnImportance> importances;
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    const Eigen::VectorXd cells = data.x.col(column);
    Rng rng(options.seed);  // the same shuffles for each column, so that chance does not rank them
    Rows shuffled = rows;
    std::vector<double> losses;
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      rng.shuffle(shuffled);
      for (std::size_t i = 0; i < rows.size(); ++i) data.x(rows[i], column) = cells[shuffled[i]];
      losses.push_back(direction == Direction::minimize ? score(data) - whole : whole - score(data));
    }
    data.x.col(column) = cells;
    const Spread spread(losses);
    importances.push_back(
        {data.columns.empty() ? fmt::format("column{}", column + 1) : data.columns[to_size(column)].name, spread.mean,
         spread.deviation});
  }
  return permuted(importances, order_by(importances.size(), [&](std::size_t i) { return -importances[i].loss; }));
}

}  // namespace hone::detail
