#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace hone::detail {

// Indices of the keys, lowest first. Ties keep their order, with every standard library.
[[gnu::noinline]] inline std::vector<std::size_t> order_of(std::span<const double> keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.data(), order.data() + order.size(),
            [key = keys.data()](std::size_t a, std::size_t b) { return key[a] == key[b] ? a < b : key[a] < key[b]; });
  return order;
}

template <class Key>
std::vector<std::size_t> order_by(std::size_t count, const Key& key) {
  std::vector<double> keys(count);
  for (std::size_t i = 0; i < count; ++i) keys[i] = key(i);
  return order_of(keys);
}

// The items in that order.
template <class T>
std::vector<T> permuted(const std::vector<T>& items, const std::vector<std::size_t>& order) {
  std::vector<T> result(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) result[i] = items[order[i]];
  return result;
}

inline std::vector<double> sorted(const std::vector<double>& values) { return permuted(values, order_of(values)); }

}  // namespace hone::detail
