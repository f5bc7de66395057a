// Converts a LightGBM model to hone's own trees, from LightGBM's text format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hone/data/csv/cell.hpp>
#include <hone/models/booster_dumps.hpp>
#include <hone/models/tree_sum.hpp>
#include <hone/support/error.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

// Lines of `key=value`: the model's head, or one tree.
struct LightgbmSection {
  std::string_view lines;

  std::string_view text(std::string_view key) const {
    const std::size_t start = lines.find(fmt::format("\n{}=", key));
    require(start != std::string_view::npos, "LightGBM's model has no {}, so it cannot be converted", key);
    const std::string_view rest = lines.substr(start + key.size() + 2);
    return rest.substr(0, rest.find('\n'));
  }

  std::vector<double> numbers(std::string_view key) const {
    std::vector<double> all;
    for (std::string_view rest = text(key); !rest.empty(); skip_prefix(rest, " ")) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      const std::optional<double> number = word == "inf" ? huge : parse_plain_number(word);
      require(number.has_value(), "LightGBM's model has {} among its {}", word, key);
      all.push_back(*number);
      rest.remove_prefix(word.size());
    }
    return all;
  }
};

inline void add_lightgbm_nodes(const LightgbmSection& tree, PackedTrees& trees) {
  require(tree.text("is_linear") == "0", "LightGBM's linear trees cannot be converted");
  const std::vector<double> leaves = tree.numbers("leaf_value");
  if (leaves.size() == 1) return trees.add_leaf(leaves.front());
  const std::vector<double> left = tree.numbers("left_child");  // leaf i is written as -1 - i
  const std::vector<double> right = tree.numbers("right_child");
  const std::vector<double> columns = tree.numbers("split_feature");
  const std::vector<double> thresholds = tree.numbers("threshold");  // or the number of a set
  const std::vector<double> decisions = tree.numbers("decision_type");
  const bool has_sets = tree.text("num_cat") != "0";
  const std::vector<double> set_starts = has_sets ? tree.numbers("cat_boundaries") : std::vector<double>();
  const std::vector<double> set_words = has_sets ? tree.numbers("cat_threshold") : std::vector<double>();

  enum Decision : std::uint8_t { categorical = 1, default_left = 2, zero_is_missing = 4, nan_is_missing = 8 };
  std::vector<double> order{0};
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (order[i] < 0) {
      trees.add_leaf(leaves.at(to_size(-1 - order[i])));
      continue;
    }
    const std::size_t node = to_size(order[i]);
    const auto has = [&](Decision bit) { return (to_size(decisions.at(node)) & bit) != 0; };
    const double threshold = thresholds.at(node);
    if (has(categorical)) {
      std::vector<std::uint32_t> set;
      for (auto word = to_size(set_starts.at(to_size(threshold)));
           word < to_size(set_starts.at(to_size(threshold) + 1));)
        set.push_back(static_cast<std::uint32_t>(set_words.at(word++)));
      trees.add_set_split(to_size(columns.at(node)), set, order.size());
    } else {
      require(!has(zero_is_missing), "LightGBM's zero_as_missing cannot be converted");
      // In a column that had no missing cells, one counts as 0.
      trees.add_split(to_size(columns.at(node)), threshold, has(nan_is_missing) ? has(default_left) : threshold >= 0,
                      order.size());
    }
    order.push_back(left.at(node));
    order.push_back(right.at(node));
  }
}

// `objective` is a name and then any settings, such as "binary sigmoid:1".
inline void set_lightgbm_link(std::string_view objective, TreeSum& sum) {
  if (skip_prefix(objective, "binary sigmoid:")) {
    sum.link = InverseLink::logistic;
    sum.divisor /= parse_plain_number(objective).value_or(1);
  } else if (objective.starts_with("multiclass ")) {
    sum.link = InverseLink::softmax;
  } else if (objective == "cross_entropy") {
    sum.link = InverseLink::logistic;
  } else if (is_one_of(objective, {"poisson", "gamma", "tweedie"})) {
    sum.link = InverseLink::exponential;
  } else {
    require(is_one_of(objective, {"regression", "regression_l1", "huber", "fair", "quantile", "mape"}),
            "LightGBM's objective {} cannot be converted", objective);
  }
}

inline TreeSum convert_lightgbm(const LightgbmDump& dump) {
  if (dump.classes.size() == 1) return {.inputs = dump.columns, .classes = dump.classes, .base = {1}};
  constexpr std::string_view tree_mark = "\nTree=";
  std::string_view rest = std::string_view(dump.text).substr(0, dump.text.find("\nend of trees"));
  const auto take_section = [&] {
    const LightgbmSection section{rest.substr(0, rest.find(tree_mark, 1))};
    rest.remove_prefix(section.lines.size());
    return section;
  };
  const LightgbmSection head = take_section();
  const auto outputs = to_size(head.numbers("num_tree_per_iteration").at(0));
  TreeSum sum{.inputs = dump.columns, .classes = dump.classes, .base = std::vector<double>(outputs)};
  while (!rest.empty()) {
    sum.trees.begin_tree(static_cast<std::uint32_t>(sum.trees.roots.size() % outputs));
    add_lightgbm_nodes(take_section(), sum.trees);
  }
  const bool is_forest = head.lines.find("\naverage_output\n") != std::string_view::npos;
  if (is_forest) sum.divisor = to_double(sum.trees.roots.size()) / to_double(outputs);
  set_lightgbm_link(head.text("objective"), sum);
  return sum;
}

}  // namespace hone::detail
