#pragma once

#include <hone/report/analysis.hpp>
#include <hone/report/score_model.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE std::vector<Importance> Analysis::importance() const { return model_->importance(); }

HONE_INLINE std::vector<Dependence> Analysis::partial_dependence(std::string_view path, std::size_t resolution) const {
  return model_->partial_dependence(path, resolution);
}

HONE_INLINE bool Analysis::predictive() const { return model_->predictive(); }

HONE_INLINE std::vector<Importance> importance(const Results& trials, std::size_t objective) {
  return Analysis(trials, objective).importance();
}

HONE_INLINE Analysis::Analysis(const Results& trials, std::size_t objective)
    : model_(std::make_shared<const detail::ScoreModel>(trials, objective)) {}

}  // namespace hone
