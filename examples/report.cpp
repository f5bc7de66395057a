// Turns a journal, also one that is still being written, into an HTML report. Without one, it runs a search to show.
#include <array>
#include <cmath>
#include <exception>
#include <filesystem>
#include <string>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <hone/journal.hpp>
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

hone::Trials<hone::Params> demonstration() {
  const hone::Space space{hone::param("rate", hone::Real{1e-5, 0.5}.log()),
                          hone::param("batch", hone::Int{1, 256}.log()),
                          hone::param("optimizer", hone::Choice{"plain", "momentum"}),
                          hone::param("momentum", hone::Real{0.5, 0.99}).when("optimizer", "momentum")};
  return hone::Study(space, hone::Tpe{.initial_trials = 40}, {.max_trials = 150}).run(train);
}

int main(int argc, char** argv) {
  CLI::App app("Writes an HTML report of a search");
  std::filesystem::path journal;
  std::filesystem::path output;
  app.add_option("journal", journal, "A hone journal");
  app.add_option("-o,--output", output, "Where to write; by default beside the journal, ending in .html");
  CLI11_PARSE(app, argc, argv);
  if (output.empty())
    output = std::filesystem::path(journal.empty() ? "demonstration" : journal).replace_extension(".html");

  try {
    if (std::error_code missing; std::filesystem::equivalent(journal, output, missing))
      throw hone::Error("the report would overwrite the journal");
    const auto trials = journal.empty() ? demonstration() : hone::load_trials(journal);
    hone::write_html(trials, output);
    fmt::print("{}\n\nWrote {}\n", trials, output.string());
  } catch (const std::exception& error) {
    fmt::print(stderr, "report: {}\n", error.what());
    return 1;
  }
}
