// A small search that needs all three libraries: Eigen for Tpe, nlohmann/json for the journal, and fmt.
#include <fmt/format.h>

#include <hone/searchers/tpe.hpp>
#include <hone/space/numbers.hpp>
#include <hone/study/study.hpp>

int main() {
  hone::Study study{hone::Real{0, 1}, hone::Tpe{}, {.direction = hone::Direction::maximize, .journal = "search.jsonl"}};
  fmt::print("Best {}\n", study.run([](double x) { return 0.99 - (x - 0.3) * (x - 0.3); }).best().value);
}
