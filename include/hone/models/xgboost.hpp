// Boosted trees, by the XGBoost library. Link to hone::xgboost.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/booster_dumps.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/xgboost_api.hpp>
#include <hone/models/xgboost_parameters.hpp>
#include <hone/models/xgboost_scope.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// The training data in XGBoost's matrices. Candidates share it, and with it the binning of the columns.
struct XgboostData {
  Eigen::Index columns = 0;
  std::vector<double> classes{};
  double mean_label = 0;
  std::optional<XgboostMatrix> train{};
  std::optional<XgboostMatrix> held_out{};

  XgboostData(const Dataset& data, TaskKind task, const std::optional<HoldOut>& hold_out, int threads)
      : columns(data.x.cols()) {
    check_targets(data.rows(), data.y, data.weights);
    check_cells("Xgboost", data.x, Cells::compared);
    if (task == TaskKind::classification) classes = classes_of(as_span(data.y));
    if (hold_out) {
      const TrainAndTest parts = train_test_split(data, *hold_out);
      set_training_part(parts.train, threads);
      held_out.emplace(parts.test.x, labels_of(parts.test), parts.test.weights, threads);
    } else {
      set_training_part(data, threads);
    }
  }

  // Training bins a matrix on first use, so one fit at a time may have it.
  mutable std::mutex in_use;

 private:
  Eigen::VectorXd labels_of(const Dataset& part) const {
    return classes.empty() ? part.y : class_indices(classes, part.y);
  }

  void set_training_part(const Dataset& part, int threads) {
    check_targets(part.rows(), part.y, part.weights);
    const Eigen::VectorXd labels = labels_of(part);
    mean_label = part.weights.size() == 0 ? labels.mean() : labels.dot(part.weights) / part.weights.sum();
    train.emplace(part.x, labels, part.weights, threads);
  }
};

}  // namespace detail

template <TaskKind Kind>
class XgboostModel : public detail::AveragingModel<XgboostModel<Kind>, Kind> {
 public:
  XgboostModel(detail::XgboostBooster booster, const detail::XgboostData& data, int rounds, bool revises_rounds)
      : Base(data.classes),
        booster_(std::move(booster)),
        columns_(data.columns),
        rounds_(rounds),
        revises_rounds_(revises_rounds) {}

  // Fewer than were asked for, after early stopping.
  int rounds() const { return rounds_; }

  // The model as it stood after `count` rounds.
  XgboostModel first(int count) const {
    detail::require(count >= 1 && count <= rounds_, "Xgboost: cannot take {} of its {} rounds", count, rounds_);
    detail::require(count == rounds_ || !revises_rounds_,
                    "Xgboost: this booster revises earlier rounds, so the first {} cannot be taken", count);
    XgboostModel shorter = *this;
    if (count < rounds_) shorter.booster_.keep_first(count);
    shorter.rounds_ = count;
    return shorter;
  }

  // In XGBoost's own format. There the classes are numbered from 0, in the order of classes().
  void save(const std::filesystem::path& path) const {
    detail::require(path.extension() == ".json" || path.extension() == ".ubj",
                    "Xgboost: the file name {} must end in .json or .ubj, which chooses the format", path.string());
    booster_.save(path.string());
  }

  detail::XgboostDump saved_form() const {
    return {booster_.serialised("ubj"), rounds_, columns_, this->classes_,
            booster_.predict(detail::zeros(1, columns_), output_count(), detail::XgboostBooster::Output::margin)};
  }

 private:
  using Base = detail::AveragingModel<XgboostModel, Kind>;
  friend Base;

  Eigen::Index output_count() const { return this->classes_.size() > 2 ? std::ssize(this->classes_) : 1; }

  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const {
    detail::check_query("Xgboost", x, columns_, detail::Cells::compared);
    return detail::class_probabilities(booster_.predict(x, output_count()), this->classes_.size());
  }

  detail::XgboostBooster booster_;
  Eigen::Index columns_;
  int rounds_;
  bool revises_rounds_;
};

// The names and defaults are XGBoost's own.
template <TaskKind Kind>
struct Xgboost {
  static constexpr TaskKind task = Kind;
  static constexpr bool reads_grid = true;
  using Model = XgboostModel<Kind>;

  int rounds = 100;
  double eta = 0.3;
  int max_depth = 6;
  double min_child_weight = 1;
  double gamma = 0;
  double subsample = 1;
  double colsample_bytree = 1;
  double colsample_bylevel = 1;
  double colsample_bynode = 1;
  double lambda = 1;
  double alpha = 0;
  int max_bin = 256;

  // Holds out a fraction of the training rows, stops after so many rounds without progress on them, and keeps the best.
  std::optional<int> early_stopping_rounds{};
  double validation_fraction = 0.1;

  std::uint32_t seed = 0;
  int threads = 1;
  std::map<std::string, std::string> parameters{};  // any others, such as {"objective", "count:poisson"}

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    return hone::fit(*this, Dataset{.x = x, .y = y, .weights = weights});
  }

  // On a grid, the longest of the runs that differ only in length is made once, and the others are its first rounds.
  Model fit(const Dataset& data, SharedWork& shared) const {
    const GridLine<int> line = shared.line_through(*this, &Xgboost::rounds);
    if (line.values.size() < 2 || rounds < 1 || rounds > line.values.back() || !only_adds_trees()) {
      return fit(data, shared, {});
    }
    Xgboost longest = *this;
    longest.rounds = line.values.back();
    const auto kept =
        shared.get_if_fits(line.key, longest.upper_bound_on_bytes(data), [&] { return longest.fit(data, shared, {}); });
    return kept ? kept->first(rounds) : fit(data, shared, {});
  }

  // The model that `after_round` is shown goes on changing, so it is good for that call only.
  Model fit(const Dataset& data, SharedWork& shared, const AfterRound<Model>& after_round) const {
    detail::check_at_least("Xgboost", "rounds", rounds, 1);
    detail::check_at_least("Xgboost", "threads", threads, 1);
    detail::check_at_least("Xgboost", "early_stopping_rounds", early_stopping_rounds.value_or(1), 1);
    if (extra_parameters().is_linear()) detail::check_encoded("gblinear", data);
    const auto prepare = [&] { return detail::XgboostData(data, Kind, hold_out(), threads); };
    constexpr std::size_t bytes_per_cell = 12;  // a value, its column and its bin
    const auto kept =
        shared.get(data_key(), bytes_per_cell * detail::to_size(data.x.size() + 2 * data.rows()), prepare);
    const std::unique_lock lock(kept->in_use, std::try_to_lock);
    return lock ? train(*kept, after_round) : train(prepare(), after_round);
  }

  bool operator==(const Xgboost&) const = default;

 private:
  detail::XgboostParameters extra_parameters() const { return detail::XgboostParameters(parameters); }

  // Early stopping looks ahead, and other boosters and updaters revise what earlier rounds made.
  bool only_adds_trees() const {
    return !early_stopping_rounds && !extra_parameters().revises_rounds() && !parameters.contains("updater") &&
           !parameters.contains("num_parallel_tree");
  }

  std::size_t upper_bound_on_bytes(const Dataset& data) const {
    constexpr std::size_t per_leaf = 128;  // two nodes and their statistics
    constexpr std::size_t per_row = 32;    // gradients and predictions
    const std::size_t rows = detail::to_size(data.rows());
    const std::size_t leaves = max_depth < 1 || max_depth > 30 ? rows : std::min(rows, std::size_t{1} << max_depth);
    const std::size_t outputs =
        Kind == TaskKind::classification ? detail::classes_of(detail::as_span(data.y)).size() : 1;
    return outputs * (per_leaf * leaves * detail::to_size(rounds) + per_row * rows);
  }

  std::optional<HoldOut> hold_out() const {
    if (!early_stopping_rounds) return std::nullopt;
    detail::require(is_finite(validation_fraction) && validation_fraction > 0 && validation_fraction < 1,
                    "Xgboost: validation_fraction is {}, but must be between 0 and 1", validation_fraction);
    return HoldOut{.test_fraction = validation_fraction, .stratify = Kind == TaskKind::classification, .seed = seed};
  }

  // Everything that shapes the matrices or what XGBoost keeps in them.
  std::uint64_t data_key() const {
    std::uint64_t key =
        detail::mix(detail::mix(detail::to_size(Kind), detail::to_size(max_bin)), detail::to_size(threads));
    if (early_stopping_rounds)
      key = detail::mix(detail::mix(key, seed), std::bit_cast<std::uint64_t>(validation_fraction));
    for (const auto& [name, value] : parameters) {
      key = detail::mix(detail::mix(key, std::hash<std::string>{}(name)), std::hash<std::string>{}(value));
    }
    return key;
  }

  detail::XgboostBooster new_booster(const detail::XgboostData& data) const {
    std::vector<DMatrixHandle> matrices{data.train->handle()};
    if (data.held_out) matrices.push_back(data.held_out->handle());
    detail::XgboostBooster booster(matrices, threads, extra_parameters().is_linear());
    configure(booster, data);
    return booster;
  }

  Model train(const detail::XgboostData& data, const AfterRound<Model>& after_round) const {
    detail::XgboostBooster booster = new_booster(data);
    const bool revises = extra_parameters().revises_rounds();
    int done = 0;
    int best_rounds = 0;
    double best_loss = detail::huge;
    while (done < rounds && done - best_rounds < early_stopping_rounds.value_or(1)) {
      const int round = done++;
      booster.boost(round, *data.train);
      if (!data.held_out) {
        best_rounds = done;
      } else if (const double loss = booster.loss(round, *data.held_out); loss < best_loss) {
        best_rounds = done;
        best_loss = loss;
      }
      if (after_round && after_round(done, Model(booster, data, done, revises))) break;
    }
    if (best_rounds < done && (revises || !detail::prints_plain_numbers())) {
      booster = new_booster(data);  // XGBoost could not cut the later rounds off
      for (int round = 0; round < best_rounds; ++round) booster.boost(round, *data.train);
    } else if (best_rounds < done) {
      booster.keep_first(best_rounds);
    }
    return {std::move(booster), data, best_rounds, revises};
  }

  // The defaults of tree_method and base_score differ between versions, so both are set.
  void configure(detail::XgboostBooster& booster, const detail::XgboostData& data) const {
    const std::size_t classes = data.classes.size();
    extra_parameters().check(classes);
    booster.set("objective", extra_parameters().objective(classes));
    if (classes > 2) booster.set("num_class", classes);
    if (const auto score = extra_parameters().base_score(classes, data.mean_label))
      booster.set("base_score", static_cast<float>(*score));
    if (extra_parameters().objective(classes) == "reg:tweedie" && !parameters.contains("eval_metric")) {
      // XGBoost's default, which it would spell by the program's locale.
      booster.set("eval_metric",
                  fmt::format("tweedie-nloglik@{}", extra_parameters().get("tweedie_variance_power", "1.5")));
    }
    booster.set("tree_method", "hist");
    booster.set("nthread", threads);
    booster.set("seed", seed);
    booster.set("max_depth", max_depth);
    booster.set("max_bin", max_bin);
    for (const auto& [name, value] : {std::pair{"eta", eta},
                                      {"min_child_weight", min_child_weight},
                                      {"gamma", gamma},
                                      {"subsample", subsample},
                                      {"colsample_bytree", colsample_bytree},
                                      {"colsample_bylevel", colsample_bylevel},
                                      {"colsample_bynode", colsample_bynode},
                                      {"lambda", lambda},
                                      {"alpha", alpha}}) {
      detail::check_at_least("Xgboost", name, value, 0);
      booster.set(name, static_cast<float>(value));
    }
    for (const auto& [name, value] : parameters) booster.set(name, value);
    if (!parameters.empty()) extra_parameters().check_all_used(booster.configuration());
  }
};

using XgboostClassifier = Xgboost<TaskKind::classification>;
using XgboostRegressor = Xgboost<TaskKind::regression>;

}  // namespace hone
