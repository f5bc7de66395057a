// What Lightgbm's `parameters` may hold, and what follows from them.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <hone/models/lightgbm_api.hpp>
#include <hone/support/error.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

class LightgbmParameters {
 public:
  // LightGBM itself passes over a name that it does not know, and over the second of two for one thing.
  explicit LightgbmParameters(const std::map<std::string, std::string>& given) {
    for (const auto& [alias, value] : given) {
      const std::string name = lightgbm_parameter_named(alias);
      require(!name.empty(), "Lightgbm: parameters has '{}', which LightGBM does not know", alias);
      require(!is_one_of(name, {"num_iterations", "learning_rate", "num_leaves", "max_depth", "min_data_in_leaf",
                                "bagging_fraction", "feature_fraction", "lambda_l1", "lambda_l2", "extra_trees",
                                "max_bin", "early_stopping_round", "seed", "num_threads"}),
              "Lightgbm: parameters has '{}', which belongs in a field", alias);
      require(!is_one_of(name, {"num_class", "categorical_feature", "verbosity", "feature_pre_filter", "deterministic",
                                "force_col_wise", "force_row_wise"}),
              "Lightgbm: parameters has '{}', which hone sets itself", alias);
      require(value.find_first_of(" \t\r\n=") == std::string::npos,
              "Lightgbm: the value of '{}' has a space or an equals sign, which would begin another parameter", alias);
      require(by_name_.emplace(name, value).second, "Lightgbm: parameters has {} twice, by two names", name);
    }
  }

  // Here and below, each parameter has a space before it.
  std::string text() const {
    std::string all;
    for (const auto& [name, value] : by_name_) all += fmt::format(" {}={}", name, value);
    return all;
  }

  // What hone adds for so many classes, of which regression has none.
  std::string defaults(std::size_t classes, bool bags) const {
    const std::string_view usual = classes > 2 ? "multiclass" : classes > 0 ? "binary" : "regression";
    const std::string_view objective = get("objective", usual);
    const bool for_many =
        is_one_of(objective, {"multiclass", "softmax", "multiclassova", "multiclass_ova", "ova", "ovr"});
    const bool fits = classes > 2   ? is_one_of(objective, {"multiclass", "softmax"})
                      : classes > 0 ? is_one_of(objective, {"binary", "cross_entropy", "xentropy"})
                                    : !for_many;
    require(fits, "Lightgbm: the objective {} does not suit a target with {} classes: use {}", objective, classes,
            usual);
    std::string all;
    if (!by_name_.contains("objective")) all += fmt::format(" objective={}", usual);
    if (classes > 2) all += fmt::format(" num_class={}", classes);
    if (bags && !by_name_.contains("bagging_freq")) all += " bagging_freq=1";
    return all;
  }

  bool revises_rounds() const { return get("boosting", "") == "dart"; }

  // -1 if the first metric is better when higher.
  double metric_sign() const {
    const std::string_view metrics = get("metric", "");
    return is_one_of(metrics.substr(0, metrics.find(',')), {"auc", "auc_mu", "average_precision", "r2"}) ? -1 : 1;
  }

 private:
  std::string_view get(const std::string& name, std::string_view otherwise) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? otherwise : found->second;
  }

  std::map<std::string, std::string> by_name_;
};

}  // namespace hone::detail
