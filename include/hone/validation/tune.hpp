// `minimize` or `maximize`, with cross-validation as the objective.
#pragma once

#include <any>
#include <concepts>
#include <utility>
#include <vector>

#include <hone/estimator/estimator.hpp>
#include <hone/minimize.hpp>
#include <hone/pruners/racing.hpp>
#include <hone/pruners/successive_halving.hpp>
#include <hone/validation/arguments.hpp>
#include <hone/validation/cross_validate.hpp>
#include <hone/validation/estimator_fingerprint.hpp>
#include <hone/validation/options.hpp>
#include <hone/validation/tuner.hpp>
#include <hone/validation/tuning.hpp>

namespace hone {
namespace detail {

template <class S>
concept MayBeExhaustive = Exhaustive<S> || std::same_as<S, AnySearcher>;

// An estimator that plans its work by the other candidates of a grid.
template <class E>
concept ReadsGrid = requires { requires E::reads_grid; };

// Empty unless the searcher is exhaustive.
template <Domain D>
Tuner::ListGrid grid_lister(const D& space, const AnySearcher& searcher) {
  if (!searcher.is_exhaustive()) return {};
  return [&](const Options& options) -> std::any {
    Study<ValueOf<D>> study(space, searcher, options);
    std::vector<ValueOf<D>> candidates;
    while (auto trial = study.ask()) candidates.push_back(std::move(trial->params));
    return candidates;
  };
}

template <Domain D, class E = ValueOf<D>>
Tuning<E> run_tuning(const D& space, const Dataset& data, const AnySearcher& searcher, const ValidationSetup& setup,
                     const Options& search, const TuneOptions& options, const Tuner::ListGrid& list_grid) {
  Tuner tuner(data, setup, search, options, list_grid);
  if (search.journal) add_estimator_fingerprint(tuner.fingerprint(), Space<E>(space), data);
  const auto objective = [&](const E& candidate, TrialContext& context) { return tuner.evaluate(&candidate, context); };
  return Tuning<E>(optimize(objective, space, searcher, tuner.start()), tuner, data);
}

// The searcher among the arguments, or the default one.
template <class... Arguments>
AnySearcher pick_searcher([[maybe_unused]] const Arguments&... arguments) {
  if constexpr (occurrences<SearcherRole, RoleOf<Arguments>...> > 0) {
    return pick<SearcherRole>(arguments...);
  } else {
    return default_searcher();
  }
}

template <Domain D, class... Arguments>
auto sort_and_tune(const D& space, const Dataset& data, const Arguments&... arguments) {
  using Takes = Signature<SearcherRole, SplitterRole, MetricRole, Options, TuneOptions>;
  static_assert(Takes::knows<Arguments...>,
                "hone: after the data, tune takes only a searcher (with `propose` or `start`), a splitter (with "
                "`split`), a metric (with `direction`), Options and TuneOptions.");
  if constexpr (explain_estimator<ValueOf<D>>() && Takes::accepts<Arguments...>()) {
    const AnySearcher searcher = pick_searcher(arguments...);
    Tuner::ListGrid list_grid;
    if constexpr (ReadsGrid<ValueOf<D>> && (MayBeExhaustive<Arguments> || ...))
      list_grid = grid_lister(space, searcher);
    return run_tuning(space, data, searcher,
                      make_setup<ValueOf<D>>(pick<SplitterRole>(arguments...), pick<MetricRole>(arguments...)),
                      pick<Options>(arguments...), pick<TuneOptions>(arguments...), list_grid);
  }
}

template <class... Given>
using OptionsFirst = UnlessGiven<Options, UnlessGiven<TuneOptions, Omitted, Given...>, Given...>;

template <class... Given>
using TuneOptionsFirst = UnlessGiven<TuneOptions, UnlessGiven<Options, Omitted, Given...>, Given...>;

}  // namespace detail

// Searches a space whose values are estimators, and returns a Tuning. Every candidate is scored on the same folds.
// After the data come a searcher, a splitter, a metric, Options and TuneOptions, in any order, and each may be left
// out.
template <Domain S, class A = Options, class B = detail::OptionsFirst<A>, class C = detail::OptionsFirst<A, B>,
          class D = detail::OptionsFirst<A, B, C>, class E = detail::OptionsFirst<A, B, C, D>,
          class F = detail::OptionsFirst<A, B, C, D, E>>
  requires true  // more constrained than the overload below, and so chosen wherever both fit
auto tune(const S& space, const Dataset& data, const A& a = {}, const B& b = {}, const C& c = {}, const D& d = {},
          const E& e = {}, const F& f = {}) {
  return detail::sort_and_tune(space, data, a, b, c, d, e, f);
}

// The same, for a call whose first braced list names fields of TuneOptions.
template <Domain S, class A = TuneOptions, class B = detail::TuneOptionsFirst<A>,
          class C = detail::TuneOptionsFirst<A, B>, class D = detail::TuneOptionsFirst<A, B, C>,
          class E = detail::TuneOptionsFirst<A, B, C, D>, class F = detail::TuneOptionsFirst<A, B, C, D, E>>
auto tune(const S& space, const Dataset& data, const A& a = {}, const B& b = {}, const C& c = {}, const D& d = {},
          const E& e = {}, const F& f = {}) {
  return detail::sort_and_tune(space, data, a, b, c, d, e, f);
}

}  // namespace hone
