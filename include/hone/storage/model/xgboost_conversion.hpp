// Converts an XGBoost model to hone's own trees, from XGBoost's serialised form.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <hone/linalg/matrix.hpp>
#include <hone/models/booster_dumps.hpp>
#include <hone/models/tree_sum.hpp>
#include <hone/storage/json.hpp>
#include <hone/storage/json_parser.hpp>
#include <hone/support/error.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

// XGBoost rounds a cell to float, and goes left if that is below `condition`. This is the highest double that does.
inline double threshold_below(float condition) {
  const double below = std::nextafter(condition, std::numeric_limits<float>::lowest());
  const double halfway = (below + condition) / 2;
  const bool rounds_up = (std::bit_cast<std::uint32_t>(condition) & 1) == 0;  // a tie goes to the even float
  return rounds_up ? std::nextafter(halfway, -huge) : halfway;
}

// Only the nodes that the root reaches, since pruning leaves others behind.
inline void add_xgboost_nodes(const Json& tree, double weight, PackedTrees& trees) {
  const Json& left = tree.at("left_children");
  const Json& right = tree.at("right_children");
  const Json& columns = tree.at("split_indices");
  const Json& conditions = tree.at("split_conditions");  // for a leaf, its value
  const Json& missing_goes_left = tree.at("default_left");
  require(tree.at("categories_nodes").empty(), "XGBoost's categorical splits cannot be converted");
  std::vector<std::size_t> order{0};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t node = order[i];
    const auto condition = conditions.at(node).get<float>();
    if (left.at(node).get<int>() < 0) {
      trees.add_leaf(weight * condition);
      continue;
    }
    trees.add_split(columns.at(node).get<std::size_t>(), threshold_below(condition),
                    missing_goes_left.at(node).get<int>() != 0, order.size());
    order.push_back(left.at(node).get<std::size_t>());
    order.push_back(right.at(node).get<std::size_t>());
  }
}

inline InverseLink link_of_objective(const std::string& name) {
  if (is_one_of(name, {"binary:logistic", "reg:logistic"})) return InverseLink::logistic;
  if (is_one_of(name, {"count:poisson", "reg:gamma", "reg:tweedie", "survival:cox"})) return InverseLink::exponential;
  if (name == "multi:softprob") return InverseLink::softmax;
  if (name == "binary:hinge") return InverseLink::step;
  require(is_one_of(name, {"reg:squarederror", "reg:linear", "reg:squaredlogerror", "reg:pseudohubererror",
                           "reg:absoluteerror", "reg:quantileerror", "binary:logitraw"}),
          "XGBoost's objective {} cannot be converted", name);
  return InverseLink::identity;
}

// The dart booster wraps a plain one, and gives each tree a weight.
inline PackedTrees convert_xgboost_trees(const Json& booster, std::size_t rounds, std::size_t outputs) {
  const Json& model = (booster.contains("gbtree") ? booster.at("gbtree") : booster).at("model");
  const auto parallel = std::stoul(model.at("gbtree_model_param").at("num_parallel_tree").get<std::string>());
  const Json& weighted = booster.contains("weight_drop") ? booster : model;
  PackedTrees trees;
  for (std::size_t i = 0; i < rounds * outputs * parallel; ++i) {
    const double weight = weighted.contains("weight_drop") ? weighted.at("weight_drop").at(i).get<double>() : 1;
    trees.begin_tree(model.at("tree_info").at(i).get<std::uint32_t>());
    add_xgboost_nodes(model.at("trees").at(i), weight, trees);
  }
  return trees;
}

inline TreeSum convert_xgboost(const XgboostDump& dump) try {
  if (dump.classes.size() == 1) return {.inputs = dump.columns, .classes = dump.classes, .base = {1}};
  constexpr std::size_t most_depth = 16;
  Json json;
  JsonBuilder builder(json, most_depth);
  Json::sax_parse(std::string_view(dump.ubjson), &builder, Json::input_format_t::ubjson);
  const Json& booster = json.at("learner").at("gradient_booster");
  const Eigen::Index outputs = dump.margins_of_zeros.size();
  TreeSum sum{.inputs = dump.columns,
              .classes = dump.classes,
              .base = std::vector<double>(to_size(outputs)),
              .link = link_of_objective(json.at("learner").at("objective").at("name").get<std::string>())};
  if (booster.at("name").get<std::string>() == "gblinear") {
    sum.slopes.resize(dump.columns, outputs);
    for (Eigen::Index i = 0; i < sum.slopes.size(); ++i)
      sum.slopes(i / outputs, i % outputs) = booster.at("model").at("weights").at(to_size(i)).get<double>();
  } else {
    sum.trees = convert_xgboost_trees(booster, to_size(dump.rounds), to_size(outputs));
  }
  // The meaning of base_score varies with the objective and the version, so the base is whatever the trees leave over.
  const Eigen::MatrixXd explained = sum.margins(zeros(1, dump.columns));
  for (Eigen::Index i = 0; i < outputs; ++i) sum.base[to_size(i)] = dump.margins_of_zeros(i) - explained(i);
  return sum;
} catch (const Json::exception& error) {
  fail("this version of XGBoost describes its model in a way that cannot be converted: {}", error.what());
}

}  // namespace hone::detail
