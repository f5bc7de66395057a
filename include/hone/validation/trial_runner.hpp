// Cross-validates the candidates of `tune`, and tells the pruner how each is getting on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/data/partition.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>
#include <hone/validation/cross_validator.hpp>

namespace hone {

// What a trial of `tune` reports to the pruner.
enum class Steps {
  folds,   // its mean score after each fold
  rounds,  // its score on the first fold while that is being fitted
  rows     // its score with a small share of the training rows, then with larger ones
};

constexpr std::string_view to_string(Steps steps) {
  return steps == Steps::folds ? "folds" : steps == Steps::rounds ? "rounds" : "rows";
}

// The shares of the training rows under Steps::rows: all, 1 / factor, 1 / factor^2 and so on, the least first.
struct RowShares {
  int factor = 3;
  Eigen::Index min_rows = 100;  // no share is smaller
};

namespace detail {

// One in `thinning` of the rows, from each class alike if there are classes. Thinner samples lie within thicker ones.
template <class = OnUse>
Rows thin_rows(const Rows& rows, const Dataset& data, bool by_class, std::int64_t thinning) {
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

template <class = OnUse>
class TrialRunner {
 public:
  // With no `steps`, nothing is reported. `validator` must outlive the runner.
  TrialRunner(const CrossValidator& validator, std::optional<Steps> steps, const RowShares& shares, bool classification)
      : validator_(&validator), steps_(steps) {
    if (steps != Steps::rows) return;
    require(shares.factor >= 2, "row_shares: factor is {}, but must be at least 2", shares.factor);
    require(shares.min_rows >= 1, "row_shares: min_rows is {}, but must be at least 1", shares.min_rows);
    const Folds& folds = validator.folds();
    for (const auto rows = std::ssize(folds[0].train); rows / last_step_ / shares.factor >= shares.min_rows;) {
      last_step_ *= shares.factor;
    }
    for (std::int64_t step = 1; step < last_step_; step *= shares.factor) {
      const auto thinned = [folds, &data = validator.data(), classification, by = last_step_ / step](std::size_t fold) {
        Split split = folds[fold];
        split.train = thin_rows(split.train, data, classification, by);
        return split;
      };
      rehearsals_.push_back({step, validator.on_other_folds({folds.size(), thinned})});
    }
  }

  std::optional<std::string> warning() const {
    if (!steps_ || steps_ == Steps::rows || !validator_->pools_first_metric()) return std::nullopt;
    return fmt::format("the metric {} is pooled, so no trial can be pruned over {}",
                       validator_->scorer().metrics().front().name, to_string(*steps_));
  }

  double run(const CrossValidator::Fit& fit, TrialContext& context) const {
    for (const Rehearsal& rehearsal : rehearsals_) {
      if (const auto score = rehearse(rehearsal.validator, fit, context)) context.report(rehearsal.step, *score);
      if (context.stop_requested()) return not_a_number;
    }
    double sum = 0;
    const auto after_fold = [&](std::span<const double> scores) {
      if (steps_ == Steps::folds && !scores.empty()) {
        sum += scores.back();
        context.report(std::ssize(scores), sum / to_double(scores.size()));
      }
      return context.stop_requested();
    };
    CrossValidator::AfterRound after_round;
    if (steps_ == Steps::rounds) {
      after_round = [&](std::int64_t round, double score) {
        context.report(round, score);
        return context.stop_requested();
      };
    }
    const auto validation = validator_->run(fit, after_fold, context.threads(), after_round);
    if (!validation) return not_a_number;
    if (steps_ == Steps::folds) context.report(to_index(validator_->folds().size()), validation->score);
    if (steps_ == Steps::rows) context.report(last_step_, validation->score);
    keep_validation(context, *validation);
    return validation->score;
  }

 private:
  struct Rehearsal {
    std::int64_t step;
    CrossValidator validator;
  };

  // A candidate that cannot be fitted on so few rows may still be the best on all, so it goes on unjudged.
  static std::optional<double> rehearse(const CrossValidator& validator, const CrossValidator::Fit& fit,
                                        TrialContext& context) {
    try {
      const auto validation = validator.run(
          fit, [&](std::span<const double> /*scores*/) { return context.stop_requested(); }, context.threads());
      return validation ? std::optional(validation->score) : std::nullopt;
    } catch (const FatalError&) {
      throw;
    } catch (const std::exception&) {
      return std::nullopt;
    }
  }

  const CrossValidator* validator_;
  std::optional<Steps> steps_;
  std::vector<Rehearsal> rehearsals_;
  std::int64_t last_step_ = 1;
};

}  // namespace detail
}  // namespace hone
