// A searcher of your own is a value with `propose`. It then works on every space, and with running trials.
#include <cmath>

#include <fmt/format.h>

#include <hone/hone.hpp>

// Changes one parameter of the best trial so far, and now and then looks somewhere else.
struct HillClimb {
  double width = 0.1;

  hone::Proposal propose(const hone::History& history, hone::Rng& rng) const {
    if (history.objectives() > 1) throw hone::Error("HillClimb needs one objective");
    if (history.best() == nullptr || rng.chance(0.2)) return hone::Proposal::any();
    return hone::mutate(history.schema(), history.best()->point, width, rng);
  }
};

int main() {
  const hone::Space space{hone::param("rate", hone::Real{1e-5, 1.0}.log()), hone::param("layers", hone::Int{1, 8})};
  const auto loss = [](const hone::Params& p) {
    return std::abs(std::log10(p.get<double>("rate")) + 3) + std::abs(p.get<int>("layers") - 4);
  };
  const auto trials = hone::minimize(loss, space, HillClimb{}, {.max_trials = 200});
  fmt::print("Best: {}\n", trials.describe(trials.best()));

  const auto faults = hone::check_conformance(HillClimb{});
  fmt::print("Rules broken: {}\n", faults.size());
  for (const auto& fault : faults) fmt::print("  {}\n", fault);
}
