// The best score of a search flatters it, since the search chose by that score. These give an honest one.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <hone/validation/tune.hpp>

namespace hone {

// An estimator that tunes on whatever it is fitted to, and gives the best model.
template <Domain D, SplitterOrDefault S = DefaultFolds, Metric M = DefaultMetric<ValueOf<D>>>
  requires Estimator<ValueOf<D>>
struct Tuned {
  D space;
  AnySearcher searcher;
  S splitter{};
  M metric{};
  Options options{};

  static constexpr TaskKind task = Classifier<ValueOf<D>> ? TaskKind::classification : TaskKind::regression;
  static constexpr bool takes_categories = TakesCategories<ValueOf<D>>;

  ModelOf<ValueOf<D>> fit(const Dataset& data) const {
    detail::require(!options.journal, "a journal holds one search, but nested validation runs one for each fold");
    return tune(space, data, searcher, splitter, metric, options).best_model();
  }

  Description describe() const {
    const Space<ValueOf<D>> candidates(space);
    Description described{"hone::Tuned", detail::estimator_entries(candidates)};
    std::vector<std::string> ranges;
    for (const Dimension& dimension : candidates.schema())
      ranges.push_back(dimension.path + ": " + dimension.describe());
    described.include("space", detail::describe_value(ranges));
    described.include("searcher", searcher.describe());
    described.include("splitter", detail::describe_value(splitter));
    described.include("metric", detail::describe_value(metric));
    described.include("max_trials", detail::describe_value(options.max_trials));
    described.add("seed", options.seed.value);
    return described;
  }
};

// Runs the whole search, on `inner` folds, within each training part of `outer`, and scores its winner on the rest.
template <Domain D, SplitterOrDefault Inner, SplitterOrDefault Outer, Metric M>
Validation nested_cross_validate(const D& space, const Dataset& data, const AnySearcher& searcher, const Inner& inner,
                                 const Outer& outer, const M& metric, const Options& options = {}) {
  return cross_validate(Tuned<D, Inner, M>{space, searcher, inner, metric, options}, data, outer, metric);
}

template <Domain D>
Validation nested_cross_validate(const D& space, const Dataset& data, const AnySearcher& searcher,
                                 const Options& options = {}) {
  return nested_cross_validate(space, data, searcher, DefaultFolds{}, DefaultFolds{}, DefaultMetric<ValueOf<D>>{},
                               options);
}

}  // namespace hone
