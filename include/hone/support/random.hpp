// Seeded random numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <span>
#include <utility>

#include <hone/support/numeric.hpp>

namespace hone {

namespace detail {

// Folds `word` into `state`, so that every input bit affects every output bit (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
  std::uint64_t z = (std::rotl(state, 23) * 0xd1342543de82ef95) + word + 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

}  // namespace detail

// Random numbers that are the same with every standard library, which <random>'s distributions are not.
// Creating one is free, so each trial, tree or fold gets a stream of its own.
class Rng {
 public:
  explicit Rng(std::uint64_t seed = 0, std::uint64_t stream = 0) : state_(detail::mix(detail::mix(0, seed), stream)) {}

  std::uint64_t bits() { return detail::mix(0, state_ += 0x9e3779b97f4a7c15); }

  // In [0, 1).
  double uniform() { return detail::to_double(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }

  // From 0 to `last` inclusive, each equally likely.
  std::uint64_t up_to(std::uint64_t last) {
    const std::uint64_t mask = mask_for(last);
    while (true) {
      if (const std::uint64_t draw = bits() & mask; draw <= last) return draw;
    }
  }

  // From 0 to count - 1.
  std::size_t below(std::size_t count) { return up_to(count - 1); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  // An index, drawn in proportion to its weight.
  std::size_t weighted(std::span<const double> weights) {
    double total = 0;
    for (const double weight : weights) total += weight;
    double left = uniform() * total;
    for (std::size_t i = 0; i + 1 < weights.size(); ++i) {
      left -= weights[i];
      if (left < 0) return i;
    }
    return weights.size() - 1;
  }

  template <class Range>
  void shuffle(Range&& range) {
    const auto first = std::begin(range);
    for (auto last = std::ssize(range) - 1; last > 0;) {
      using std::swap;
      // A draw that is too high swaps the item with itself and is made again, where a branch would be unpredictable.
      const auto draw = detail::to_index(bits() & mask_for(detail::to_size(last)));
      swap(first[last], first[std::min(draw, last)]);
      last -= draw <= last;
    }
  }

 private:
  static std::uint64_t mask_for(std::uint64_t last) { return ~std::uint64_t{0} >> std::countl_zero(last | 1); }

  std::uint64_t state_;
};

}  // namespace hone
