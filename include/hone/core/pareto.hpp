// Comparing results that have several values. All are losses: lower is better.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/record.hpp>
#include <hone/support/config.hpp>

namespace hone {

namespace detail {

// The trial must be complete.
Values losses_of(const History& history, const Record& trial);

// Weak Pareto dominance: `a` is no worse than `b` in any objective.
inline bool weakly_dominates(const Values& a, const Values& b) {
  return std::equal(a.begin(), a.end(), b.begin(), [](double x, double y) { return x <= y; });
}

}  // namespace detail

// Pareto dominance: `a` is no worse in any objective, and better in one.
inline bool dominates(const Values& a, const Values& b) { return detail::weakly_dominates(a, b) && a != b; }

// Non-dominated sorting. Indices by front, up to `most` fronts: first those that nothing dominates, then those that
// only these do, and so on. Each front is in lexicographic order, with equal results side by side.
std::vector<std::vector<std::size_t>> pareto_fronts(std::span<const Values> losses, std::size_t most = ~std::size_t{0});

namespace detail {

// The first front.
std::vector<std::size_t> non_dominated(std::span<const Values> losses);

}  // namespace detail

// The hypervolume indicator: the volume that the results dominate, up to `reference`. Exact: n log n for up to three
// objectives, and beyond that by slicing (While, Bradstreet and Barone 2012), whose cost grows quickly with each
// further objective.
double hypervolume(std::span<const Values> losses, const Values& reference);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/pareto_impl.hpp>
#endif
