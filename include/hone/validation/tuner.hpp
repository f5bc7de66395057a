// All of `tune` that does not depend on the estimator's type.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/core/validation.hpp>
#include <hone/data/dataset.hpp>
#include <hone/study/options.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>
#include <hone/validation/options.hpp>
#include <hone/validation/setup.hpp>

namespace hone::detail {

// What the result of `tune` keeps beside its trials and its model.
struct TuningDetails {
  ModelType model_type;
  std::vector<AnyMetric> metrics;
  std::vector<double> classes;
  Dataset layout;
  std::vector<std::string> warnings;
  std::string why_no_model;
};

// One call of `tune`. Its arguments must outlive it.
class Tuner {
 public:
  // Gives the first candidates of a grid as a std::vector, by asking a study with the given options for them.
  using ListGrid = std::function<std::any(const Options&)>;

  // Whatever would fail for every candidate fails here. `list_grid` is empty if there is no grid for models to read.
  Tuner(const Dataset& data, const ValidationSetup& setup, const Options& search, const TuneOptions& options,
        const ListGrid& list_grid);
  ~Tuner();

  // What a journal compares, to which the caller adds the estimator.
  NamedValues& fingerprint();

  // The options for the study: the caller's, with a direction, a pruner, the fingerprint and the time that is left.
  const Options& start();

  // The study's objective.
  double evaluate(const void* candidate, TrialContext& context) const;

  // Calls `refit` if a model is wanted and some trial succeeded. If that throws, the details say so.
  std::shared_ptr<const TuningDetails> conclude(const Results& trials, const std::function<void()>& refit) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

AnySearcher default_searcher();

// Throws, and says why, if the trial has none.
const Validation& validation_of(const Record& trial);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/validation/tuner_impl.hpp>
#endif
