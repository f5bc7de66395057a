// The README's program with narrow includes and the simplest searcher, which halves the time to compile it.
#include <fmt/format.h>

#include <hone/data.hpp>
#include <hone/models/svm.hpp>
#include <hone/searchers/random.hpp>
#include <hone/validation/tune.hpp>

int main() {
  const hone::Dataset iris = hone::read_csv("iris.csv", {.target = "species"});
  const hone::Space space{hone::param("c", &hone::Svc::c, hone::Real{0.01, 1000}.log()),
                          hone::param("gamma", &hone::Svc::gamma, hone::Real{1e-4, 10}.log())};
  fmt::print("Best {}\n", hone::tune(space, iris, hone::Random{}, {.max_trials = 30}).best_score());
}
