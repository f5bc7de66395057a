#pragma once

#include <algorithm>
#include <iterator>
#include <numeric>

#include <hone/support/config.hpp>
#include <hone/support/order.hpp>

namespace hone::detail {

HONE_INLINE std::vector<std::size_t> order_of(std::span<const double> keys) {
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.data(), order.data() + order.size(),
            [key = keys.data()](std::size_t a, std::size_t b) { return key[a] == key[b] ? a < b : key[a] < key[b]; });
  return order;
}

HONE_INLINE std::vector<double> sorted(const std::vector<double>& values) { return permuted(values, order_of(values)); }

HONE_INLINE double median_of(std::vector<double> values) {
  const auto upper = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), upper, values.end());
  return values.size() % 2 == 1 ? *upper : *std::max_element(values.begin(), upper) / 2 + *upper / 2;
}

HONE_INLINE std::vector<double> mid_ranks(const std::vector<double>& values) {
  const std::vector<std::size_t> order = order_of(values);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    for (++end; end < order.size() && values[order[end]] == values[order[first]];) ++end;
    for (std::size_t i = first; i < end; ++i) ranks[order[i]] = static_cast<double>(first + end - 1) / 2;
  }
  return ranks;
}

}  // namespace hone::detail
