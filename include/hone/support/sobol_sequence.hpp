// Quasi-random points that fill a cube evenly.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone {

// Sobol's low-discrepancy points, in any number of dimensions and in any order.
class SobolSequence {
 public:
  explicit SobolSequence(std::size_t dimensions) : directions_(dimensions) {
    std::uint32_t polynomial = 1;
    for (std::size_t d = 0; d < dimensions; ++d) {
      if (d > 0) polynomial = next_primitive(polynomial);
      directions_[d] = directions(d, polynomial);
    }
  }

  // Coordinate d of the unscrambled point, as a 32-bit binary fraction.
  std::uint32_t digits(std::uint64_t index, std::size_t d) const {
    std::uint32_t sum = 0;
    for (auto left = static_cast<std::uint32_t>(index); left != 0; left &= left - 1) {
      sum ^= directions_[d][detail::to_size(std::countr_zero(left))];
    }
    return sum;
  }

  // In [0, 1), after Owen's scrambling: whether a digit flips depends on all those before it.
  double scrambled(std::uint64_t index, std::size_t d, std::uint64_t seed) const {
    const std::uint64_t key = mix(seed, d);
    const std::uint64_t marked = digits(index, d) | std::uint64_t{1} << depth;  // so that prefixes differ by length
    std::uint64_t flips = 0;
    for (std::size_t digit = 0; digit < depth; ++digit) flips |= (mix(key, marked >> (digit + 1)) & 1) << digit;
    return detail::to_double(((marked ^ flips) << depth | mix(~key, index) >> depth) >> 11) * 0x1p-53;
  }

 private:
  static constexpr std::size_t depth = 32;
  using Directions = std::array<std::uint32_t, depth>;

  // A polynomial over GF(2) of degree n is primitive if the powers of x run through all 2^n - 1 residues.
  static std::uint32_t next_primitive(std::uint32_t polynomial) {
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

  // Any odd number below 2^(k+1) gives a Sobol sequence. Joe and Kuo (2008) found the ones that also spread pairs of
  // dimensions best; after theirs for polynomials up to degree 6, they are drawn.
  static std::uint32_t initial_number(std::size_t d, std::size_t k) {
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

  static Directions directions(std::size_t d, std::uint32_t polynomial) {
    const std::size_t degree = detail::to_size(std::bit_width(polynomial)) - 1;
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

  std::vector<Directions> directions_;
};

}  // namespace hone
