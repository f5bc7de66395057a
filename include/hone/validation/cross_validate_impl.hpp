#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <hone/validation/cross_validate.hpp>
#include <hone/validation/cross_validator.hpp>
#include <hone/validation/defaults.hpp>
#include <hone/validation/fold_loop.hpp>
#include <hone/validation/pooling.hpp>
#include <hone/validation/scores.hpp>

namespace hone::detail {

HONE_INLINE Validation validate(const void* estimator, const Dataset& data, const ValidationSetup& setup,
                                const ValidationOptions& options) {
  const CrossValidator validator(setup, data, options);
  Validation validation = validator.run(estimator).value();
  const std::vector<std::string> general = validator.warnings();
  validation.warnings.insert(validation.warnings.begin(), general.begin(), general.end());
  return validation;
}

// Where each tested row comes among the test rows of all folds, in the order of the data.
inline Rows places_of_tested_rows(const FoldFitter& fitter) {
  constexpr Eigen::Index untested = -1;
  Rows places(to_size(fitter.data().rows()), untested);
  Eigen::Index next = 0;
  for (std::size_t fold = 0; fold < fitter.folds().size(); ++fold) {
    for (const Eigen::Index row : fitter.checked_test_rows(fold)) {
      require(places[to_size(row)] == untested,
              "cross_val_predict gives one prediction for each row, but fold {} tests row {} a second time", fold, row);
      places[to_size(row)] = next++;
    }
  }
  std::erase(places, untested);
  return places;
}

HONE_INLINE OutOfFold predict_out_of_fold(const void* estimator, const Dataset& data, const ValidationSetup& setup,
                                          Needs needs) {
  if (needs == Needs::numbers) refuse_text_target(setup.estimator, data, "pass Needs::labels");
  Predictor predictor(setup.estimator.model);
  predictor.check_gives(needs, "cross_val_predict");
  predictor.request(Needs::numbers);
  predictor.request(needs);
  const FoldFitter fitter =
      make_fitter(setup, data, predictor, setup.estimator.is_classifier || needs != Needs::numbers);
  const Rows places = places_of_tested_rows(fitter);

  const auto left_out = fitter.leave_one_out(estimator);
  std::vector<Predictions> parts;
  FoldLoop{.folds = fitter.folds().size(),
           .evaluate =
               [&](std::size_t fold) {
                 return left_out ? fitter.read(*left_out, fold) : fitter.fit(estimator, fold, *fitter.data_of(fold));
               },
           .after_fold =
               [&](std::size_t /*fold*/, FoldResult& result) {
                 parts.push_back(std::move(result.predictions));
                 return false;
               }}
      .run();

  const Predictions all = pool(parts);
  const auto names = std::make_shared<const std::vector<std::string>>(data.class_names);
  Predictions ordered{.truth = take_rows(all.truth, places),
                      .predicted = take_rows(all.predicted, places),
                      .probabilities = take_rows(all.probabilities, places),
                      .decision_values = take_rows(all.decision_values, places),
                      .classes = all.classes,
                      .weights = take_rows(all.weights, places),
                      .class_names = *names};
  for (const Eigen::Index place : places) ordered.rows.push_back(all.rows[to_size(place)]);
  return {std::move(ordered), fitter.folds().warnings, names};
}

HONE_INLINE double validate_on_rows(const ScoreOnRows& score, const Folds& folds, TrialContext& context) {
  std::vector<double> values;
  double sum = 0;
  const FoldLoop loop{.folds = folds.size(),
                      .evaluate =
                          [&](std::size_t fold) {
                            const Split split = folds[fold];
                            return FoldResult{.test_scores = {score(split.train, split.test)}};
                          },
                      .after_fold =
                          [&](std::size_t fold, FoldResult& result) {
                            values.push_back(result.test_scores.front());
                            sum += values.back();
                            context.report(std::ssize(values), sum / to_double(values.size()));
                            return fold + 1 < folds.size() && context.stop_requested();
                          }};
  if (!loop.run()) return not_a_number;
  const Scores scores = summarise("score", std::move(values));
  record_validation(context, {.score = scores.mean, .test = {scores}});
  return scores.mean;
}

}  // namespace hone::detail
