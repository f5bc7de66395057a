// What Xgboost's `parameters` may hold, and what follows from the objective.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <hone/support/error.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

// The field of Xgboost that stands for a name of XGBoost's or of its scikit-learn interface, or nothing.
inline std::string_view xgboost_field_for(std::string_view name) {
  for (const auto& [alias, field] : {std::pair{"learning_rate", "eta"},
                                     {"min_split_loss", "gamma"},
                                     {"reg_lambda", "lambda"},
                                     {"reg_alpha", "alpha"},
                                     {"random_state", "seed"},
                                     {"nthread", "threads"},
                                     {"n_jobs", "threads"},
                                     {"n_estimators", "rounds"},
                                     {"num_round", "rounds"},
                                     {"num_boost_round", "rounds"}}) {
    if (name == alias) return field;
  }
  const bool is_field = is_one_of(name, {"rounds", "eta", "max_depth", "min_child_weight", "gamma", "subsample",
                                         "colsample_bytree", "colsample_bylevel", "colsample_bynode", "lambda", "alpha",
                                         "max_bin", "early_stopping_rounds", "validation_fraction", "seed", "threads"});
  return is_field ? name : std::string_view();
}

// A view of the map, which must outlive it.
class XgboostParameters {
 public:
  explicit XgboostParameters(const std::map<std::string, std::string>& given) : given_(&given) {}

  std::string_view get(const std::string& name, std::string_view otherwise) const {
    const auto found = given_->find(name);
    return found == given_->end() ? otherwise : found->second;
  }

  // Here and below, `classes` is 0 for regression.
  std::string_view objective(std::size_t classes) const {
    return get("objective", classes > 2 ? "multi:softprob" : classes > 0 ? "binary:logistic" : "reg:squarederror");
  }

  bool is_linear() const { return get("booster", "") == "gblinear"; }

  // Whether a round can change what earlier rounds made.
  bool revises_rounds() const {
    return get("booster", "gbtree") != "gbtree" || given_->contains("rate_drop") || given_->contains("one_drop");
  }

  void check(std::size_t classes) const {
    for (const auto& [name, value] : *given_) {
      const std::string_view field = xgboost_field_for(name);
      require(field.empty(), "Xgboost: parameters has '{}', which belongs in the field {}", name, field);
    }
    const std::string_view name = objective(classes);
    require(!name.starts_with("rank:"), "Xgboost: the objective {} needs query groups, which hone does not pass on",
            name);
    if (classes == 0) return;
    const bool fits =
        classes > 2 ? name == "multi:softprob" : is_one_of(name, {"binary:logistic", "reg:logistic", "binary:hinge"});
    require(fits, "Xgboost: the objective {} does not give the probabilities of {} classes: use {}", name, classes,
            classes > 2 ? "multi:softprob" : "binary:logistic");
    const std::string due = std::to_string(classes > 2 ? classes : 0);
    require(get("num_class", due) == due,
            "Xgboost: parameters has num_class {}, but that follows from the data: leave it out",
            get("num_class", due));
  }

  // `configuration` is XGBoost's own JSON, which lists every setting that the chosen booster and objective read.
  void check_all_used(std::string_view configuration) const {
    for (const auto& [name, value] : *given_) {
      const bool listed = name != "name" && configuration.find('"' + name + R"(":")") != std::string_view::npos;
      require(listed || is_one_of(name, {"eval_metric", "verbosity", "use_rmm"}),
              "Xgboost: parameters has '{}', which is misspelt, or unused with this booster, objective and version of "
              "XGBoost",
              name);
    }
  }

  // The mean label where predictions are on the labels' scale. Elsewhere XGBoost chooses.
  std::optional<double> base_score(std::size_t classes, double mean_label) const {
    constexpr double least = 1e-6;  // the link function is infinite at the bounds
    const std::string_view name = objective(classes);
    if (name.starts_with("multi:")) return 0.5;
    if (is_one_of(name, {"binary:logistic", "reg:logistic"})) return std::clamp(mean_label, least, 1 - least);
    if (is_one_of(name, {"count:poisson", "reg:gamma", "reg:tweedie"})) return mean_label > 0 ? mean_label : least;
    return name.starts_with("reg:") ? std::optional(mean_label) : std::nullopt;
  }

 private:
  const std::map<std::string, std::string>* given_;
};

}  // namespace hone::detail
