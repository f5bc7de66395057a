// Quasi-random points that fill a cube evenly.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/support/config.hpp>

namespace hone::detail {

// Sobol's low-discrepancy points, in any number of dimensions and in any order.
class SobolSequence {
 public:
  explicit SobolSequence(std::size_t dimensions);

  // Coordinate d of the unscrambled point, as a 32-bit binary fraction.
  std::uint32_t digits(std::uint64_t index, std::size_t d) const;

  // In [0, 1), after Owen's scrambling: whether a digit flips depends on all those before it.
  double scrambled(std::uint64_t index, std::size_t d, std::uint64_t seed) const;

 private:
  static constexpr std::size_t depth = 32;
  using Directions = std::array<std::uint32_t, depth>;

  // A polynomial over GF(2) of degree n is primitive if the powers of x run through all 2^n - 1 residues.
  static std::uint32_t next_primitive(std::uint32_t polynomial);

  // Any odd number below 2^(k+1) gives a Sobol sequence. Joe and Kuo (2008) found the ones that also spread pairs of
  // dimensions best; after theirs for polynomials up to degree 6, they are drawn.
  static std::uint32_t initial_number(std::size_t d, std::size_t k);

  static Directions directions(std::size_t d, std::uint32_t polynomial);

  std::vector<Directions> directions_;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/support/sobol_sequence_impl.hpp>
#endif
