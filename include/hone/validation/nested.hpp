// Nested cross-validation. The best score of a search has selection bias, since the search chose by that score.
// Scoring the whole search on rows that it never saw removes the bias.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include <hone/validation/arguments.hpp>
#include <hone/validation/tune.hpp>

namespace hone {

// An estimator that tunes on whatever it is fitted to, and gives the best model.
template <Domain D, detail::SplitterOrDefault S = DefaultFolds, Metric M = DefaultMetric<ValueOf<D>>>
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

namespace detail {

template <class... Given>
using NextOptions = UnlessGiven<Options, Omitted, Given...>;

template <Domain D, class S, class M>
Tuned<D, S, M> make_tuned(const D& space, const AnySearcher& searcher, const S& splitter, const M& metric,
                          const Options& options) {
  return {space, searcher, splitter, metric, options};
}

template <Domain D, class... Arguments>
Validation sort_and_nest(const D& space, const Dataset& data, const Arguments&... arguments) {
  using Takes = Signature<SearcherRole, SplitterRole, SplitterRole, MetricRole, Options>;
  static_assert(Takes::knows<Arguments...>,
                "hone: after the data, nested_cross_validate takes only a searcher (with `propose` or `start`), two "
                "splitters (with `split`), a metric (with `direction`) and Options.");
  if constexpr (explain_estimator<ValueOf<D>>() && Takes::accepts<Arguments...>()) {
    const auto& metric = pick<MetricRole>(arguments...);
    const auto tuned =
        make_tuned(space, pick_searcher(arguments...), or_default<DefaultFolds>(pick<SplitterRole>(arguments...)),
                   or_default<DefaultMetric<ValueOf<D>>>(metric), pick<Options>(arguments...));
    return cross_validate(tuned, data, pick_last<SplitterRole>(arguments...), metric);
  } else {
    return {};
  }
}

}  // namespace detail

// Runs the whole search within each training part of the outer folds, and scores its winner on the test part.
// After the data come a searcher, splitters, a metric and Options, in any order, and each may be left out. Of two
// splitters, the first is the inner one. A single one serves as both.
template <Domain S, class A = Options, class B = detail::NextOptions<A>, class C = detail::NextOptions<A, B>,
          class D = detail::NextOptions<A, B, C>, class E = detail::NextOptions<A, B, C, D>,
          class F = detail::NextOptions<A, B, C, D, E>>
Validation nested_cross_validate(const S& space, const Dataset& data, const A& a = {}, const B& b = {}, const C& c = {},
                                 const D& d = {}, const E& e = {}, const F& f = {}) {
  return detail::sort_and_nest(space, data, a, b, c, d, e, f);
}

}  // namespace hone
