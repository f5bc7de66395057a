// A grid search: which two primes below 100 have the largest sum for their difference?
#include <vector>

#include <fmt/format.h>

#include <hone/hone.hpp>

struct Pair {
  int a = 0;
  int b = 0;
};

int main() {
  const std::vector primes{2,  3,  5,  7,  11, 13, 17, 19, 23, 29, 31, 37, 41,
                           43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97};
  const auto pairs =
      hone::Space{hone::param("a", &Pair::a, hone::Choice{primes}), hone::param("b", &Pair::b, hone::Choice{primes})}
          .where([](const Pair& p) { return p.a != p.b; });

  const auto trials =
      hone::maximize([](const Pair& p) { return 1.0 * (p.a + p.b) / (p.a - p.b); }, pairs, hone::Grid{});

  const auto& best = trials.best();
  fmt::print("{:3}\n\nBest of {} pairs: ({}, {}) with {}\n", trials, trials.size(), best.params.a, best.params.b,
             best.value);
}
