#pragma once

#include <bit>

#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
#include <hone/support/sobol_sequence.hpp>

namespace hone::detail {

HONE_INLINE SobolSequence::SobolSequence(std::size_t dimensions) : directions_(dimensions) {
  std::uint32_t polynomial = 1;
  for (std::size_t d = 0; d < dimensions; ++d) {
    if (d > 0) polynomial = next_primitive(polynomial);
    directions_[d] = directions(d, polynomial);
  }
}

HONE_INLINE std::uint32_t SobolSequence::digits(std::uint64_t index, std::size_t d) const {
  std::uint32_t sum = 0;
  for (auto left = static_cast<std::uint32_t>(index); left != 0; left &= left - 1) {
    sum ^= directions_[d][to_size(std::countr_zero(left))];
  }
  return sum;
}

HONE_INLINE double SobolSequence::scrambled(std::uint64_t index, std::size_t d, std::uint64_t seed) const {
  const std::uint64_t key = mix(seed, d);
  const std::uint64_t marked = digits(index, d) | std::uint64_t{1} << depth;  // so that prefixes differ by length
  std::uint64_t flips = 0;
  for (std::size_t digit = 0; digit < depth; ++digit) flips |= (mix(key, marked >> (digit + 1)) & 1) << digit;
  return to_double(((marked ^ flips) << depth | mix(~key, index) >> depth) >> 11) * 0x1p-53;
}

HONE_INLINE std::uint32_t SobolSequence::next_primitive(std::uint32_t polynomial) {
  while (true) {
    polynomial += 2;
    const std::uint32_t top = std::bit_floor(polynomial);
    std::uint32_t power = 1;
    std::uint32_t order = 0;
    do {
      power <<= 1;
      if ((power & top) != 0) power ^= polynomial;
      ++order;
    } while (power != 1);
    if (order == top - 1) return polynomial;
  }
}

HONE_INLINE std::uint32_t SobolSequence::initial_number(std::size_t d, std::size_t k) {
  static constexpr std::array<std::array<std::uint8_t, 6>, 18> searched{{{1},
                                                                         {1, 3},
                                                                         {1, 3, 1},
                                                                         {1, 1, 1},
                                                                         {1, 1, 3, 3},
                                                                         {1, 3, 5, 13},
                                                                         {1, 1, 5, 5, 17},
                                                                         {1, 1, 5, 5, 5},
                                                                         {1, 1, 7, 11, 19},
                                                                         {1, 1, 5, 1, 1},
                                                                         {1, 1, 1, 3, 11},
                                                                         {1, 3, 5, 5, 31},
                                                                         {1, 3, 3, 9, 7, 49},
                                                                         {1, 1, 1, 15, 21, 21},
                                                                         {1, 3, 1, 13, 27, 49},
                                                                         {1, 1, 1, 15, 7, 5},
                                                                         {1, 3, 1, 15, 13, 25},
                                                                         {1, 1, 5, 5, 19, 61}}};
  if (d <= searched.size()) return searched[d - 1][k];
  return static_cast<std::uint32_t>(mix(d, k) >> (63 - k)) | 1;
}

HONE_INLINE SobolSequence::Directions SobolSequence::directions(std::size_t d, std::uint32_t polynomial) {
  const std::size_t degree = to_size(std::bit_width(polynomial)) - 1;
  Directions v{};
  for (std::size_t k = 0; k < depth; ++k) {
    if (d == 0 || k < degree) {
      v[k] = (d == 0 ? 1 : initial_number(d, k)) << (depth - 1 - k);
      continue;
    }
    v[k] = v[k - degree] >> degree;
    for (std::size_t back = 1; back <= degree; ++back) {
      if ((polynomial >> (degree - back) & 1) != 0) v[k] ^= v[k - back];
    }
  }
  return v;
}

}  // namespace hone::detail
