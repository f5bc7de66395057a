// What `automl` returns.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hone/data/recode.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/study/trials.hpp>

namespace hone {

struct ScoredPipeline {
  AnyEstimator estimator;  // unfitted, for the data as it was given
  std::string description;
  std::size_t length;  // the number of its steps, counting the model
  double loss;         // out of fold: the Brier score, or the mean squared error
  double weight = 1;   // in the ensemble
};

// The error rate or the RMSE, on rows that had no part in any choice.
struct ErrorEstimate {
  double error = 0;
  double standard_error = 0;
  Eigen::Index rows = 0;
};

struct AutoMlResult {
  TaskKind task;
  AnyEstimator estimator;  // the winning ensemble, unfitted
  AnyModel model;          // and fitted on every row
  ErrorEstimate estimate;
  std::vector<ScoredPipeline> members;
  std::vector<ScoredPipeline> front;  // by length: each has a lower loss than every shorter pipeline
  Results trials;
  std::vector<std::string> warnings;
  Dataset layout;  // the data's first row, with the names and codes; a column that is left out keeps one level

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return model.predict(x); }

  // Finds the columns and their categories by name.
  Eigen::VectorXd predict(const Dataset& data) const { return predict(detail::recoded_x(layout, data)); }

  detail::Held saved_form() const { return model.saved_form(); }
};

}  // namespace hone
