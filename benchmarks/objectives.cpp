// objectives SEARCHER PROBLEM VARIABLES TRIALS SEED: prints the values of the Pareto front.
#include <cmath>
#include <numbers>
#include <numeric>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/searchers/genetic.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

namespace {

std::vector<double> zdt(const std::vector<double>& x, double ripple) {
  const double g = 1 + 9 * std::accumulate(x.begin() + 1, x.end(), 0.0) / static_cast<double>(x.size() - 1);
  return {x[0], g - std::sqrt(x[0] * g) - ripple * x[0] * std::sin(10 * std::numbers::pi * x[0])};
}

std::vector<double> dtlz2(const std::vector<double>& x) {
  double radius = 1;
  for (std::size_t d = 2; d < x.size(); ++d) radius += (x[d] - 0.5) * (x[d] - 0.5);
  const double a = x[0] * std::numbers::pi / 2;
  const double b = x[1] * std::numbers::pi / 2;
  return {radius * std::cos(a) * std::cos(b), radius * std::cos(a) * std::sin(b), radius * std::sin(a)};
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const auto searcher = arguments.at(0) == "Tpe" ? hone::AnySearcher(hone::Tpe{}) : hone::Genetic{};
  const std::string& problem = arguments.at(1);
  const auto objective = [&](const hone::Params& params) {
    std::vector<double> x;
    for (const auto& [path, value] : params.values()) x.push_back(*value.as<double>());
    return problem == "DTLZ2" ? dtlz2(x) : zdt(x, problem == "ZDT3" ? 1 : 0);
  };
  hone::Space<hone::Params> space;
  for (int d = 0; d < std::stoi(arguments.at(2)); ++d) space.add(hone::param(fmt::format("x{}", d), hone::Real{0, 1}));
  hone::Study study(space, searcher, {.max_trials = std::stoi(arguments.at(3)), .seed = std::stoi(arguments.at(4))});
  std::vector<std::string> rows;
  for (const auto& trial : study.run(objective).pareto_front()) {
    rows.push_back(fmt::format("[{}]", fmt::join(trial.values, ", ")));
  }
  fmt::print("[{}]\n", fmt::join(rows, ", "));
}
