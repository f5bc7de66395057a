// Runs a search, and writes its HTML report. Its one optional argument is the file to write.
#include <array>
#include <cmath>

#include <fmt/format.h>

#include <hone/report.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

// Gradient descent on a narrow valley, which diverges if the rate is too high.
double train(const hone::Params& p, hone::TrialContext& trial) {
  const auto rate = p.get<double>("rate");
  const double momentum = p.get_or("momentum", 0.0);
  const double noise = 1 / std::sqrt(p.get<double>("batch"));
  hone::Rng rng(trial.seed());
  double loss = 0;
  std::array<double, 3> position{1, 1, 1};
  std::array<double, 3> velocity{};
  for (int step = 1; step <= 2000; ++step) {
    loss = 0.05;
    for (std::size_t d = 0; d < position.size(); ++d) {
      const double curvature = std::pow(10.0, static_cast<double>(d) - 1);
      velocity[d] = momentum * velocity[d] - rate * (curvature * position[d] + noise * rng.normal());
      position[d] += velocity[d];
      loss += curvature * position[d] * position[d] / 2;
    }
    if (loss > 1e6) throw hone::Error(fmt::format("diverged at step {}", step));
    if (step % 100 == 0) trial.report(step, loss);
  }
  return loss;
}

int main(int count, char** arguments) {
  const hone::Space space{hone::param("rate", hone::Real{1e-5, 0.5}.log()),
                          hone::param("batch", hone::Int{1, 256}.log()),
                          hone::param("optimizer", hone::Choice{"plain", "momentum"}),
                          hone::param("momentum", hone::Real{0.5, 0.99}).when("optimizer", "momentum")};
  const auto trials = hone::Study(space, hone::Tpe{.initial_trials = 40}, {.max_trials = 150}).run(train);
  const char* const path = count > 1 ? arguments[1] : "demonstration.html";
  hone::write_html(trials, path);
  fmt::print("{}\n\nWrote {}\n", trials, path);
}
