// Minimizes Branin's function, whose lowest value is 0.3979, with the default searcher.
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include <hone/hone.hpp>

struct Position {
  double x = 0;
  double y = 0;
};

double branin(const Position& p) {
  constexpr double pi = std::numbers::pi;
  return std::pow(p.y - 5.1 / (4 * pi * pi) * p.x * p.x + 5 / pi * p.x - 6, 2) +
         10 * (1 - 1 / (8 * pi)) * std::cos(p.x) + 10;
}

int main() {
  const hone::Space space{hone::param("x", &Position::x, hone::Real{-5, 10}),
                          hone::param("y", &Position::y, hone::Real{0, 15})};
  const auto trials = hone::minimize(branin, space, {.max_trials = 200, .target = 0.4});
  fmt::print("{:5}\n\nStopped after {} trials: {}. Lowest value: {:.4f}\n", trials, trials.size(), trials.stop_reason(),
             trials.best().value);
}
