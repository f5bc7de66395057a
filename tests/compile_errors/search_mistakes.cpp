// With MISTAKE set to its number, each block must fail to compile with the message that follows the number.
#include <cstddef>
#include <optional>
#include <string>

#include <hone/searchers/random.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

struct Settings {
  int layers = 0;
  bool on = false;
  std::string name;
  std::optional<int> depth;
};

int main() {
  hone::Study study{hone::Real{0, 1}, hone::Random{}};
#if MISTAKE == 1  // cannot fill a field
  hone::param("layers", &Settings::layers, hone::Real{1, 8});
#elif MISTAKE == 2  // cannot fill a field
  hone::param("name", &Settings::name, hone::Choice{1, 2});
#elif MISTAKE == 3  // cannot fill a field
  hone::param("on", &Settings::on, hone::Choice{"yes", "no"});
#elif MISTAKE == 4  // cannot fill a field
  hone::param("depth", &Settings::depth, hone::Choice{1.5, 2.5});
#elif MISTAKE == 5  // cannot hold every value
  study.run([](int x) { return x; });
#elif MISTAKE == 6  // the objective must take
  study.run([](const Settings& settings) { return settings.layers; });
#elif MISTAKE == 7  // must return a number
  study.run([](double /*x*/) {});
#elif MISTAKE == 8  // a searcher needs
  hone::Study{hone::Real{0, 1}, Settings{}};
#elif MISTAKE == 9  // An accessor must return a reference
  hone::param("layers", [](Settings& settings) { return settings.layers; }, hone::Int{1, 8});
#endif
}
