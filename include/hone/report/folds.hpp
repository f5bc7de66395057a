// What the scores of single folds say about how sure a cross-validated result is.
#pragma once

#include <concepts>
#include <cstddef>
#include <vector>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// Student's t at 97.5%: Abramowitz and Stegun 26.7.5, which needs a few degrees of freedom.
double critical_t(std::size_t freedom);

// The successful trials that are within one standard error of the best, best first. There must be a best.
std::vector<std::size_t> within_one_standard_error(const History& history);

}  // namespace detail

// Numbers of the trials that the folds cannot tell from the best, best first: by a paired t-test at 5%, with the
// variance corrected for the overlap of the training sets (Nadeau and Bengio 2003). Empty without fold scores.
std::vector<std::size_t> tied_with_best(const Results& trials);

// The one-standard-error rule. Of the trials within one standard error of the best, the one of least complexity. Ties
// go to the better score.
template <class T, std::invocable<const T&> Complexity>
Trial<T> simplest(const Trials<T>& trials, Complexity complexity) {
  const Trial<T>* chosen = &trials.best();
  for (const std::size_t number : detail::within_one_standard_error(trials.history())) {
    const Trial<T>& trial = trials[number];
    if (complexity(trial.params) < complexity(chosen->params)) chosen = &trial;
  }
  return *chosen;
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/folds_impl.hpp>
#endif
