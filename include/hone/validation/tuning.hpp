// The result of `tune`.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/scoring.hpp>
#include <hone/validation/tuner.hpp>

namespace hone {

// It owns its data. Accessors return references, or copies when called on a temporary.
template <Estimator E>
class Tuning {
 public:
  using Model = ModelOf<E>;

  Tuning(Trials<E> trials, const detail::Tuner& tuner, const Dataset& data) : trials_(std::move(trials)) {
    details_ = tuner.conclude(trials_, [&] { model_.emplace(hone::fit(best_params(), data)); });
  }

  const Trials<E>& trials() const& { return trials_; }
  Trials<E> trials() && { return std::move(trials_); }

  // These throw, and say why, if no trial succeeded.
  std::size_t best_index() const { return trials_.best().number; }
  double best_score() const { return trials_.mean_value(trials_.best()); }
  const E& best_params() const& { return trials_.best().params; }
  E best_params() const&& { return trials_.best().params; }

  // The best parameters, fitted on every row.
  const Model& best_model() const& {
    require_model();
    return *model_;
  }
  Model best_model() && {
    require_model();
    return *std::move(model_);
  }

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return best_model().predict(x); }

  // These find the columns, categories and classes of other data by name. The score is by the search's first metric.
  Eigen::VectorXd predict(const Dataset& data) const { return predict(detail::recoded_x(details_->layout, data)); }
  double score(const Dataset& data) const {
    return detail::score_model(&best_model(), details_->model_type, details_->metrics, data, details_->layout,
                               details_->classes);
  }

  // A trial's scores and times, fold by fold.
  Validation validation(std::size_t trial) const { return detail::validation_of(trials_[trial]); }

  // For each trial: 1 for the best. Equal scores share a rank, and trials without a score come last.
  std::vector<std::size_t> ranks() const { return trials_.ranks(); }

  std::vector<std::string> warnings() const { return details_->warnings; }

 private:
  void require_model() const {
    trials_.best();  // which has the better message if no trial succeeded
    detail::require(model_.has_value(), "there is no best model, since {}", details_->why_no_model);
  }

  Trials<E> trials_;
  std::optional<Model> model_;
  std::shared_ptr<const detail::TuningDetails> details_;
};

}  // namespace hone
