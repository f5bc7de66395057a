// Boosted trees, by the LightGBM library. Link to hone::lightgbm.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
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
#include <hone/models/lightgbm_api.hpp>
#include <hone/models/lightgbm_parameters.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>
#include <hone/support/write_file.hpp>

namespace hone {
namespace detail {

// The training data in LightGBM's matrices. Candidates share it, and with it the binning of the columns.
struct LightgbmData {
  Eigen::Index columns;
  std::vector<double> classes;
  std::optional<LightgbmMatrix> train{};
  std::optional<LightgbmMatrix> held_out{};

  LightgbmData(const Dataset& data, TaskKind task, const std::optional<HoldOut>& hold_out, std::string parameters)
      : columns(data.x.cols()) {
    check_targets(data.rows(), data.y, data.weights);
    check_cells("Lightgbm", data.x, Cells::compared);
    check_described(data);
    classes = classes_for(task, data.y);
    std::string categorical;
    for (std::size_t column = 0; column < data.columns.size(); ++column) {
      if (data.columns[column].needs_encoding())
        categorical += fmt::format("{}{}", categorical.empty() ? "" : ",", column);
    }
    if (!categorical.empty()) parameters += " categorical_feature=" + categorical;
    const auto bin = [&](const Dataset& part) {
      return LightgbmMatrix(part.x, classes.empty() ? part.y : class_indices(classes, part.y), part.weights, parameters,
                            train ? &*train : nullptr);
    };
    if (hold_out) {
      const TrainAndTest parts = train_test_split(data, *hold_out);
      train = bin(parts.train);
      held_out = bin(parts.test);
    } else {
      train = bin(data);
    }
  }
};

}  // namespace detail

template <TaskKind Kind>
class LightgbmModel : public detail::AveragingModel<LightgbmModel<Kind>, Kind> {
 public:
  LightgbmModel(detail::LightgbmBooster booster, const detail::LightgbmData& data, int rounds, int threads)
      : Base(data.classes), booster_(std::move(booster)), columns_(data.columns), rounds_(rounds), threads_(threads) {}

  // Fewer than were asked for, after early stopping or once no split is left to make.
  int rounds() const { return rounds_; }

  // In LightGBM's own format. There the classes are numbered from 0, in the order of classes().
  void save(const std::filesystem::path& path) const {
    detail::write_file(path, [&](std::ostream& out) { out << booster_.text(rounds_); });
  }

  detail::LightgbmDump saved_form() const { return {booster_.text(rounds_), columns_, this->classes_}; }

 private:
  using Base = detail::AveragingModel<LightgbmModel, Kind>;
  friend Base;

  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const {
    detail::check_query("Lightgbm", x, columns_, detail::Cells::compared);
    return detail::class_probabilities(
        booster_.predict(x, this->classes_.size() > 2 ? std::ssize(this->classes_) : 1, rounds_, threads_),
        this->classes_.size());
  }

  detail::LightgbmBooster booster_;
  Eigen::Index columns_;
  int rounds_;
  int threads_;
};

// The names and defaults are LightGBM's own. It splits a categorical column by sets of its categories.
template <TaskKind Kind>
struct Lightgbm {
  static constexpr TaskKind task = Kind;
  using Model = LightgbmModel<Kind>;

  int rounds = 100;
  double learning_rate = 0.1;
  int num_leaves = 31;
  std::optional<int> max_depth{};
  int min_data_in_leaf = 20;
  double bagging_fraction = 1;  // of the rows, drawn again in each round
  double feature_fraction = 1;
  double lambda_l1 = 0;
  double lambda_l2 = 0;
  bool extra_trees = false;
  int max_bin = 255;

  // Holds out a fraction of the training rows, stops after so many rounds without progress on them, and keeps the best.
  std::optional<int> early_stopping_rounds{};
  double validation_fraction = 0.1;

  std::uint32_t seed = 0;
  int threads = 1;
  std::map<std::string, std::string> parameters{};  // any others, such as {"objective", "poisson"}

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    return hone::fit(*this, Dataset{.x = x, .y = y, .weights = weights});
  }

  // The model that `after_round` is shown goes on changing, so it is good for that call only.
  Model fit(const Dataset& data, SharedWork& shared, const AfterRound<Model>& after_round = {}) const {
    check();
    const detail::LightgbmParameters others(parameters);
    // Without the filter, the bins do not depend on min_data_in_leaf.
    const std::string binning = fmt::format("verbosity=-1 num_threads={} max_bin={} feature_pre_filter=false{}",
                                            threads, max_bin, others.text());
    constexpr std::size_t bytes_per_cell = 2;
    const auto kept = shared.get(data_key(binning), bytes_per_cell * detail::to_size(data.x.size() + 4 * data.rows()),
                                 [&] { return detail::LightgbmData(data, Kind, hold_out(), binning); });
    return train(*kept, others, binning, after_round);
  }

  bool operator==(const Lightgbm&) const = default;

 private:
  // LightGBM would also print its own complaint.
  void check() const {
    constexpr int most_leaves = 131'072;
    const auto check_share = [](const char* name, double value) {
      detail::check_setting(value > 0 && value <= 1, fmt::format("Lightgbm: {}", name), value, "above 0 and at most 1");
    };
    detail::check_at_least("Lightgbm", "rounds", rounds, 1);
    detail::check_positive("Lightgbm", "learning_rate", learning_rate);
    detail::check_setting(num_leaves >= 2 && num_leaves <= most_leaves, "Lightgbm: num_leaves", num_leaves,
                          "from 2 to 131072");
    detail::check_at_least("Lightgbm", "max_depth", max_depth.value_or(1), 1);
    detail::check_at_least("Lightgbm", "min_data_in_leaf", min_data_in_leaf, 0);
    check_share("bagging_fraction", bagging_fraction);
    check_share("feature_fraction", feature_fraction);
    detail::check_at_least("Lightgbm", "lambda_l1", lambda_l1, 0);
    detail::check_at_least("Lightgbm", "lambda_l2", lambda_l2, 0);
    detail::check_at_least("Lightgbm", "max_bin", max_bin, 2);
    detail::check_at_least("Lightgbm", "early_stopping_rounds", early_stopping_rounds.value_or(1), 1);
    detail::check_between("Lightgbm", "validation_fraction", validation_fraction, 0, 1);
    detail::check_at_least("Lightgbm", "threads", threads, 1);
  }

  std::optional<HoldOut> hold_out() const {
    if (!early_stopping_rounds) return std::nullopt;
    return HoldOut{.test_fraction = validation_fraction, .stratify = Kind == TaskKind::classification, .seed = seed};
  }

  std::uint64_t data_key(const std::string& binning) const {
    const std::uint64_t key = detail::mix(detail::to_size(Kind), std::hash<std::string>{}(binning));
    if (!early_stopping_rounds) return key;
    return detail::mix(detail::mix(key, seed), std::bit_cast<std::uint64_t>(validation_fraction));
  }

  // Left to itself, LightGBM times two ways to build its histograms, whose sums differ by rounding.
  std::string boosting_parameters() const {
    return fmt::format(
        " deterministic=true force_col_wise=true seed={} learning_rate={} num_leaves={} max_depth={} "
        "min_data_in_leaf={} bagging_fraction={} feature_fraction={} lambda_l1={} lambda_l2={} extra_trees={}",
        static_cast<std::int32_t>(seed), learning_rate, num_leaves, max_depth.value_or(-1), min_data_in_leaf,
        bagging_fraction, feature_fraction, lambda_l1, lambda_l2, extra_trees);
  }

  Model train(const detail::LightgbmData& data, const detail::LightgbmParameters& others, const std::string& binning,
              const AfterRound<Model>& after_round) const {
    detail::require(!data.held_out || !others.revises_rounds(),
                    "Lightgbm: dart revises earlier rounds, so it cannot stop early");
    detail::LightgbmBooster booster(
        *data.train, data.held_out ? &*data.held_out : nullptr,
        binning + boosting_parameters() + others.defaults(data.classes.size(), bagging_fraction < 1));
    int best_rounds = 0;
    double best_loss = detail::huge;
    for (int done = 1, stale = 0; done <= rounds && stale < early_stopping_rounds.value_or(1); ++done) {
      // One sample of rows or columns may allow no split, and the next one some.
      if (!booster.boost() && bagging_fraction == 1 && feature_fraction == 1 && !extra_trees) break;
      const double loss = data.held_out ? others.metric_sign() * booster.held_out_score() : 0;
      stale = !data.held_out || loss < best_loss ? 0 : stale + 1;
      if (stale == 0) {
        best_rounds = booster.rounds();
        best_loss = loss;
      }
      if (after_round && after_round(done, Model(booster, data, booster.rounds(), threads))) break;
    }
    best_rounds = std::max(best_rounds, 1);  // a first round without splits still holds the mean
    return {detail::LightgbmBooster(booster.text(best_rounds)), data, best_rounds, threads};
  }
};

using LightgbmClassifier = Lightgbm<TaskKind::classification>;
using LightgbmRegressor = Lightgbm<TaskKind::regression>;

}  // namespace hone
