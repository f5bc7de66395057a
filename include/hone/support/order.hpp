// Sorting, ranks and medians that give the same result with every standard library.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <hone/support/config.hpp>

namespace hone::detail {

// Indices of the keys, lowest first. Ties keep their order, with every standard library.
std::vector<std::size_t> order_of(std::span<const double> keys);

template <class Key>
std::vector<std::size_t> order_by(std::size_t count, const Key& key) {
  std::vector<double> keys(count);
  for (std::size_t i = 0; i < count; ++i) keys[i] = key(i);
  return order_of(keys);
}

// items[order[0]], items[order[1]] and so on.
template <class T>
std::vector<T> permuted(const std::vector<T>& items, const std::vector<std::size_t>& order) {
  std::vector<T> result(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) result[i] = items[order[i]];
  return result;
}

std::vector<double> sorted(const std::vector<double>& values);

// There must be a value. Halving first keeps the mean of the middle two from overflowing.
double median_of(std::vector<double> values);

// Ranks that count from 0, with ties sharing the mean of their ranks.
std::vector<double> mid_ranks(const std::vector<double>& values);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/support/order_impl.hpp>
#endif
