// The three acquisitions side by side, on a function with three peaks. The highest is 1.4019, at x = 2.
#include <cmath>
#include <string_view>

#include <fmt/format.h>

#include <hone/minimize.hpp>
#include <hone/searchers/gp.hpp>

double peaks(double x) { return std::exp(-(x - 2) * (x - 2)) + std::exp(-(x - 6) * (x - 6) / 10) + 1 / (x * x + 1); }

void show(std::string_view name, const hone::Acquisition auto& acquisition) {
  const auto trials =
      hone::maximize(peaks, hone::Real{-2, 10}, hone::Gp{hone::Matern52{}, acquisition}, {.max_trials = 20});
  fmt::print("{:3}  best {:.3f} at x = {:.1f}, after trying", name, trials.best().value, trials.best().params);
  for (const auto& trial : trials) fmt::print(" {:4.1f}", trial.params);
  fmt::print("\n");
}

int main() {
  show("EI", hone::ExpectedImprovement{});
  show("UCB", hone::UpperConfidenceBound{.kappa = 5, .decay = {.factor = 0.9}});
  show("POI", hone::ProbabilityOfImprovement{.xi = 0.1});
}
