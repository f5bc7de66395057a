// Whole configurations of `tune`, each drawn from a seed.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <hone/data.hpp>
#include <hone/executors/threads.hpp>
#include <hone/pruners.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/validation.hpp>

namespace tune_crossings {

enum class Measure {
  mse,
  rmse,
  mae,
  r2,
  accuracy,
  balanced_accuracy,
  recall,
  f1,
  log_loss,
  roc_auc,
  average_precision
};

// One of hone's metrics behind a single type, so that it can be drawn at run time.
struct SomeMetric {
  template <class M>
  explicit SomeMetric(const M& metric) : name(M::name), direction(M::direction), score(metric) {
    if constexpr (requires { M::needs; }) needs = M::needs;
    if constexpr (requires { M::defined_on; }) defined_on = M::defined_on;
    if constexpr (requires { metric.positive; }) settings = [metric](const auto& p) { return metric.settings(p); };
  }

  double operator()(const hone::Predictions& p) const { return score(p); }

  std::string name;
  hone::Direction direction;
  std::function<double(const hone::Predictions&)> score;
  hone::Needs needs = hone::Needs::numbers;
  std::function<bool(const Eigen::VectorXd&)> defined_on = [](const auto&) { return true; };
  std::function<hone::NamedValues(const hone::Predictions&)> settings = [](const auto&) { return hone::NamedValues{}; };
};

struct Case {
  explicit Case(std::uint64_t seed) : rng(seed) {
    classes = pick({0, 0, 2, 2, 3});
    draw_data();
    draw_metric();
    draw_folds();
    draw_search();
  }

  bool one_in(std::uint64_t count) { return rng.below(count) == 0; }

  template <class T>
  T pick(std::initializer_list<T> among) {
    return among.begin()[rng.below(among.size())];
  }

  SomeMetric metric() const {
    const auto named = positive_name ? std::optional<hone::Value>(*positive_name) : std::nullopt;
    const std::vector<SomeMetric> all{SomeMetric(hone::MeanSquaredError{}),
                                      SomeMetric(hone::RootMeanSquaredError{}),
                                      SomeMetric(hone::MeanAbsoluteError{}),
                                      SomeMetric(hone::R2{}),
                                      SomeMetric(hone::Accuracy{}),
                                      SomeMetric(hone::BalancedAccuracy{}),
                                      SomeMetric(hone::Recall{.positive = named}),
                                      SomeMetric(hone::F1{.positive = named}),
                                      SomeMetric(hone::LogLoss{}),
                                      SomeMetric(hone::RocAuc{}),
                                      SomeMetric(hone::AveragePrecision{.positive = named})};
    return all[static_cast<std::size_t>(measure)];
  }

  hone::Rng rng;
  int classes = 0;  // none for regression
  int categories = 0;
  bool has_missing = false;
  hone::Dataset data;

  Measure measure = Measure::mse;
  std::optional<std::string> positive_name;
  std::optional<double> positive;  // the label that recall, F1 and average precision are about, if they are about one
  bool positive_is_unclear = false;

  hone::Folds folds = std::vector<hone::Split>{};
  hone::AnySearcher searcher = hone::Grid{};
  bool is_grid = true;
  bool is_serial = true;
  hone::Options search;
  hone::TuneOptions options;
  std::optional<std::int64_t> stop_after;  // trials, and then resume from a journal

 private:
  // Two columns of numbers, and maybe one of categories. The target depends on all of them.
  void draw_data() {
    const Eigen::Index rows = pick({18, 25, 40, 61});
    categories = pick({0, 0, 2, 4});
    has_missing = one_in(4);
    const bool has_ties = one_in(3);
    const bool is_lopsided = one_in(3);
    data = {.x = Eigen::MatrixXd(rows, categories > 0 ? 3 : 2), .y = Eigen::VectorXd(rows), .columns = {{"a"}, {"b"}}};
    if (categories > 0) {
      data.columns.push_back({"colour", {"blue", "green", "pink", "red"}});
      data.columns.back().levels.resize(static_cast<std::size_t>(categories));
    }
    for (Eigen::Index row = 0; row < rows; ++row) {
      for (const int column : {0, 1}) data.x(row, column) = has_ties ? std::round(rng.normal()) : rng.normal();
      double signal = data.x(row, 0) - 0.5 * data.x(row, 1) + 0.5 * rng.normal() - (is_lopsided ? 1.5 : 0);
      if (categories > 0) {
        data.x(row, 2) = static_cast<double>(rng.below(static_cast<std::uint64_t>(categories)));
        signal += data.x(row, 2) == 1 ? 1 : 0;
      }
      data.y[row] = classes == 0 ? signal : (signal > 0) + (classes == 3 && signal > 1);
      if (row < classes) data.y[row] = static_cast<double>(row);  // so that every class occurs
      if (has_missing && one_in(6)) data.x(row, pick({Eigen::Index{0}, data.x.cols() - 1})) = hone::not_a_number;
    }
    if (one_in(3)) {
      data.weights.resize(rows);
      for (double& weight : data.weights) weight = pick({0.0, 0.5, 1.0, 1.0, 3.0});
      data.weights.head(3).setOnes();
    }
    if (one_in(4)) {
      for (Eigen::Index row = 0; row < rows; ++row) data.groups.push_back(row < 6 ? row : pick({0, 1, 2, 3, 4, 5, 6}));
    }
  }

  void draw_metric() {
    using enum Measure;
    measure = classes == 0 ? pick({mse, rmse, mae, r2})
                           : pick({accuracy, balanced_accuracy, recall, f1, log_loss, roc_auc, average_precision});
    if (classes == 3 && one_in(2)) data.class_names = {"bird", "cat", "dog"};
    if (classes == 2) {
      const int spelling = pick({0, 1, 2, 3});
      if (spelling == 1) data.class_names = {"no", "yes"};
      if (spelling == 2) data.class_names = {"TRUE", "false"};
      if (spelling == 3) data.class_names = {"fraud", "genuine"};
      positive = spelling == 2 ? 0 : 1;
      positive_is_unclear = spelling == 3 && (measure == recall || measure == f1 || measure == average_precision);
    }
    if (!data.class_names.empty() && one_in(2)) {
      const std::size_t label = rng.below(data.class_names.size());
      positive = static_cast<double>(label);
      positive_name = data.class_names[label];
      positive_is_unclear = false;
    }
  }

  void draw_folds() {
    const int count = pick({2, 3, 5});
    const bool shuffle = !one_in(4);
    const std::uint64_t seed = rng.below(100);
    const int kind = pick({0, 1, 2, 3, 4, 5});
    if (!data.groups.empty() && kind < 3) {
      folds = hone::GroupKFold{count, shuffle, seed}.split(data);
    } else if (classes > 0 && kind < 2) {
      folds = hone::StratifiedKFold{count, shuffle, seed}.split(data);
    } else if (kind == 3) {
      folds = hone::HoldOut{.test_fraction = 0.3, .seed = seed}.split(data);
    } else if (kind == 4 && data.rows() < 30) {
      folds = hone::LeaveOneOut{}.split(data);
    } else if (kind == 4) {
      folds = hone::TimeSeriesSplit{.folds = count}.split(data);
    } else if (kind == 5) {
      folds = hone::Repeated{hone::KFold{.folds = 2}, 2}.split(data);
    } else {
      folds = hone::KFold{count, shuffle, seed}.split(data);
    }
  }

  void draw_search() {
    is_grid = one_in(2);
    if (!is_grid) searcher = one_in(2) ? hone::AnySearcher(hone::Random{}) : hone::Tpe{};
    search.max_trials = 12;
    search.seed = rng.below(100);
    search.progress = hone::Progress::silent;
    is_serial = !one_in(3);
    if (!is_serial) search.executor = hone::Threads{.workers = pick({1, 2, 3}), .threads = 4};
    if (one_in(2)) {
      search.pruner = pick<hone::AnyPruner>(
          {hone::MedianPruner{}, hone::Racing{}, hone::SuccessiveHalving{}, hone::Hyperband{.max_steps = 9}});
    }
    options.steps = one_in(4) ? hone::Steps::rows : hone::Steps::folds;
    options.row_shares = {.factor = 2, .min_rows = 4};
    options.train_scores = one_in(4);
    options.pooling = one_in(5) ? hone::Pooling::pooled : hone::Pooling::automatic;
    options.shared_bytes = pick<std::size_t>({0, 6000, 1 << 24, 1 << 24});
    if (one_in(3)) stop_after = pick({1, 3, 5});
  }
};

}  // namespace tune_crossings
