// Cross-validates the candidates of `tune`, and reports their intermediate scores to the pruner.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/trial_context.hpp>
#include <hone/data/partition.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>
#include <hone/validation/cross_validator.hpp>
#include <hone/validation/options.hpp>
#include <hone/validation/scores.hpp>

namespace hone::detail {

// One in `thinning` of the rows, from each class alike if `by_class`. Smaller samples are subsets of larger ones.
inline Rows thin_rows(const Rows& rows, const Dataset& data, bool by_class, std::int64_t thinning) {
  const Eigen::VectorXd labels = take_rows(data.y, rows);
  Rng rng;
  Rows kept;
  for (Rows& stratum : strata_of({labels.size(), as_span(labels)}, by_class)) {
    rng.shuffle(stratum);
    stratum.resize((stratum.size() - 1) / to_size(thinning) + 1);
    for (const Eigen::Index place : stratum) kept.push_back(rows[to_size(place)]);
  }
  std::ranges::sort(kept);
  return kept;
}

class TrialRunner {
 public:
  // With no `steps`, nothing is reported. `validator` must outlive the runner.
  TrialRunner(const CrossValidator& validator, std::optional<Steps> steps, const RowShares& shares)
      : validator_(&validator), steps_(steps) {
    if (steps != Steps::rows) return;
    require(shares.factor >= 2, "row_shares: factor is {}, but must be at least 2", shares.factor);
    require(shares.min_rows >= 1, "row_shares: min_rows is {}, but must be at least 1", shares.min_rows);
    const Folds& folds = validator.folds();
    for (const auto rows = std::ssize(folds[0].train); rows / last_step_ / shares.factor >= shares.min_rows;) {
      last_step_ *= shares.factor;
    }
    for (std::int64_t step = 1; step < last_step_; step *= shares.factor) {
      const auto thinned = [&validator, by = last_step_ / step](std::size_t fold) {
        Split split = validator.folds()[fold];
        split.train = thin_rows(split.train, validator.data(), validator.classifies(), by);
        return split;
      };
      rungs_.push_back({step, CrossValidator(validator, {folds.size(), thinned})});
    }
  }

  std::optional<std::string> warning() const {
    if (!steps_ || steps_ == Steps::rows || !validator_->pools_first_metric()) return std::nullopt;
    return fmt::format("the metric {} is pooled, so no trial can be pruned over {}", validator_->metrics().front().name,
                       to_string(*steps_));
  }

  // The candidate's score, or NaN if it was asked to stop.
  double run(const void* estimator, TrialContext& context) const {
    for (const Rung& rung : rungs_) {
      if (const auto score = score_on(rung, estimator, context)) context.report(rung.step, *score);
      if (context.stop_requested()) return not_a_number;
    }
    double sum = 0;
    EarlyStopping stopping{.between_folds = [&](std::span<const double> scores) {
      if (steps_ == Steps::folds && !scores.empty()) {
        sum += scores.back();
        context.report(std::ssize(scores), sum / to_double(scores.size()));
      }
      return context.stop_requested();
    }};
    if (steps_ == Steps::rounds) {
      stopping.after_round = [&](std::int64_t round, double score) {
        context.report(round, score);
        return context.stop_requested();
      };
    }
    std::optional<Validation> validation = validator_->run(estimator, context.threads(), stopping);
    if (!validation) return not_a_number;
    const double score = validation->score;
    if (steps_ == Steps::folds) context.report(to_index(validator_->folds().size()), score);
    if (steps_ == Steps::rows) context.report(last_step_, score);
    record_validation(context, *std::move(validation));
    return score;
  }

 private:
  // A low-fidelity rung of successive halving: the same folds, with a share of their training rows.
  struct Rung {
    std::int64_t step;
    CrossValidator validator;
  };

  // A candidate that cannot be fitted on so few rows may still be the best on all, so it goes on without a score.
  static std::optional<double> score_on(const Rung& rung, const void* estimator, TrialContext& context) {
    try {
      const auto validation = rung.validator.run(
          estimator, context.threads(),
          {.between_folds = [&](std::span<const double> /*scores*/) { return context.stop_requested(); }});
      return validation ? std::optional(validation->score) : std::nullopt;
    } catch (const FatalError&) {
      throw;
    } catch (const std::exception&) {
      return std::nullopt;
    }
  }

  const CrossValidator* validator_;
  std::optional<Steps> steps_;
  std::vector<Rung> rungs_;
  std::int64_t last_step_ = 1;  // the step of the full training rows
};

}  // namespace hone::detail
