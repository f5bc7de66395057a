// The settings of one decision tree.
#pragma once

#include <optional>
#include <string_view>

namespace hone {

// The impurity that splits reduce. For regression `gini` means the squared error, of which it is the one-hot case.
enum class Criterion { gini, entropy };

constexpr std::string_view to_string(Criterion criterion) { return criterion == Criterion::gini ? "gini" : "entropy"; }

// The best threshold of each column, as in CART, or a random one, as in extra trees (Geurts, Ernst and Wehenkel 2006).
enum class Thresholds { best, random };

struct TreeRules {
  std::optional<int> max_depth{};
  std::optional<int> max_features{};  // the varying columns tried at each node; all of them if empty
  int min_samples_split = 2;
  int min_samples_leaf = 1;
  Criterion criterion = Criterion::gini;
  Thresholds thresholds = Thresholds::best;
};

}  // namespace hone
