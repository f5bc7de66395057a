// Sorting, ranks and medians that give the same result with every standard library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace hone::detail {

// Indices of the keys, lowest first. Ties keep their order, with every standard library.
inline std::vector<std::size_t> order_of(std::span<const double> keys) {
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

// items[order[0]], items[order[1]] and so on.
template <class T>
std::vector<T> permuted(const std::vector<T>& items, const std::vector<std::size_t>& order) {
  std::vector<T> result(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) result[i] = items[order[i]];
  return result;
}

inline std::vector<double> sorted(const std::vector<double>& values) { return permuted(values, order_of(values)); }

// There must be a value. Halving first keeps the mean of the middle two from overflowing.
inline double median_of(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  return values.size() % 2 == 1 ? *upper : *std::max_element(values.begin(), upper) / 2 + *upper / 2;
}

// Ranks that count from 0, with ties sharing the mean of their ranks.
inline std::vector<double> mid_ranks(const std::vector<double>& values) {
  const std::vector<std::size_t> order = order_of(values);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    for (++end; end < order.size() && values[order[end]] == values[order[first]];) ++end;
    for (std::size_t i = first; i < end; ++i) ranks[order[i]] = static_cast<double>(first + end - 1) / 2;
  }
  return ranks;
}

}  // namespace hone::detail
