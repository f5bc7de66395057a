#pragma once

#include <span>
#include <string_view>
#include <variant>

#include <hone/core/on_use.hpp>
#include <hone/core/record.hpp>

namespace hone::detail {

// Those of the first metric, as `tune` keeps them. Empty if the trial has none, or they were pooled.
template <class = OnUse>
std::span<const double> fold_scores(const Record& trial) {
  for (const auto& [name, item] : trial.extras) {
    if (!name.starts_with("mean_test_")) continue;
    const auto* series = std::get_if<Extras::Series>(trial.extras.find(std::string_view(name).substr(5)));
    return series != nullptr && series->size() > 1 ? std::span<const double>(*series) : std::span<const double>();
  }
  return {};
}

}  // namespace hone::detail
