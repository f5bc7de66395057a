// What AutoML concludes from the data before it fits anything.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <hone/estimator/estimator.hpp>
#include <hone/support/config.hpp>

namespace hone {

constexpr std::string_view to_string(TaskKind task) {
  return task == TaskKind::classification ? "classification" : "regression";
}

// Classification if the target is text, or has at most 10 values, all whole numbers, with two rows each on average.
TaskKind guess_task(const Dataset& data);

namespace detail {

// Constant columns and identifiers, with a warning for each.
Rows useless_columns(const Dataset& data, std::vector<std::string>& warnings);

// Shuffled folds test a model on the period that it has seen, which says little about a later one.
void warn_of_dates(const Dataset& data, std::vector<std::string>& warnings);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/automl/inspection_impl.hpp>
#endif
