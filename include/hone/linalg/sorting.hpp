// Stable radix sorts: linear in time, and free of the mispredicted branches of a comparison sort.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <hone/support/numeric.hpp>

namespace hone::detail {

// Least-significant-digit radix sort by the lowest `bits` bits of key(item). `spare` is scratch of the same size.
template <class Item, class Key>
void radix_sort(std::span<Item> items, std::span<Item> spare, int bits, Key key) {
  constexpr int widest_digit = 11;
  const int widest = std::min(widest_digit, static_cast<int>(std::bit_width(items.size())) + 1);
  const int passes = (bits + widest - 1) / widest;
  if (passes == 0) return;
  const int digit_bits = (bits + passes - 1) / passes;
  const std::size_t digits = std::size_t{1} << digit_bits;
  std::array<std::uint32_t, std::size_t{1} << widest_digit> starts;
  for (int pass = 0; pass < passes; ++pass) {
    const auto digit = [&](const Item& item) { return (key(item) >> (pass * digit_bits)) & (digits - 1); };
    std::fill_n(starts.begin(), digits, 0);
    for (const Item& item : items) ++starts[digit(item)];
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < digits; ++i) start += std::exchange(starts[i], start);
    for (const Item& item : items) spare[starts[digit(item)]++] = item;
    std::swap(items, spare);
  }
  if (passes % 2 == 1) std::copy(items.begin(), items.end(), spare.begin());
}

// An unsigned key that sorts as the number does. 0.0 and -0.0 have the same key.
inline std::uint64_t ordered_bits(double value) {
  const std::uint64_t negative = -(std::bit_cast<std::uint64_t>(value) >> 63);
  return (std::uint64_t{1} << 63) + ((magnitude_bits(value) ^ negative) - negative);
}

inline double from_ordered_bits(std::uint64_t bits) {
  constexpr std::uint64_t zero = std::uint64_t{1} << 63;
  return std::bit_cast<double>(bits < zero ? -bits : bits - zero);
}

inline std::uint64_t ordered_bits(std::int64_t value) {
  return static_cast<std::uint64_t>(value) ^ std::uint64_t{1} << 63;
}

template <class Payload>
struct Keyed {
  std::uint64_t key;
  Payload payload;
};

// Stable. `spare` is scratch of the same size.
template <class Payload>
void sort_by_key(std::span<Keyed<Payload>> items, std::span<Keyed<Payload>> spare) {
  constexpr std::size_t insertion_sort_limit = 16;
  if (items.size() <= insertion_sort_limit) {
    for (std::size_t next = 1; next < items.size(); ++next) {
      for (std::size_t i = next; i > 0 && items[i].key < items[i - 1].key; --i) std::swap(items[i], items[i - 1]);
    }
    return;
  }
  std::uint64_t varying = 0;
  for (const auto& item : items) varying |= item.key ^ items.front().key;
  if (varying == 0) return;
  // Sorts by the leading bits that vary, which tell nearly all items apart, and then sorts each run that they leave
  // tied.
  constexpr int leading = 33;
  const int top = static_cast<int>(std::bit_width(varying));
  const int skipped = std::max(std::countr_zero(varying), top - leading);
  radix_sort(items, spare, top - skipped, [skipped](const auto& item) { return item.key >> skipped; });
  if (skipped == std::countr_zero(varying)) return;
  for (std::size_t begin = 0, end = 1; begin < items.size(); begin = end++) {
    while (end < items.size() && (items[end].key ^ items[begin].key) >> skipped == 0) ++end;
    if (end - begin > 1) sort_by_key(items.subspan(begin, end - begin), spare.first(end - begin));
  }
}

// item_at(0), item_at(1)... in order of their keys.
template <class Payload, class ItemAt>
std::vector<Keyed<Payload>> sorted_by_key(std::size_t count, ItemAt item_at) {
  std::vector<Keyed<Payload>> items(2 * count);  // the second half is the scratch
  for (std::size_t i = 0; i < count; ++i) items[i] = item_at(i);
  sort_by_key(std::span(items).first(count), std::span(items).last(count));
  items.resize(count);
  return items;
}

// Dense ranks of sorted items: ranks[payload] is the number of distinct lower keys. Returns the number of distinct
// keys.
template <class Rank>
std::size_t rank_keys(const std::vector<Keyed<Rank>>& items, Rank* ranks) {
  Rank rank = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    rank += i > 0 && items[i].key != items[i - 1].key;
    ranks[items[i].payload] = rank;
  }
  return items.empty() ? 0 : to_size(rank) + 1;
}

}  // namespace hone::detail
