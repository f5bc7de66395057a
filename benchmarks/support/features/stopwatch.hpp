// hone's side of benchmarks/features.py.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/support/numeric.hpp>

#include "../clock.hpp"

namespace bench {

class Stopwatch {
 public:
  // Notes the least time that `work` takes, and gives its result.
  template <class Work>
  auto operator()(std::string_view phase, const Work& work) {
    std::optional<decltype(work())> result;
    measure(phase, [&] {
      result.reset();
      result.emplace(work());
      asm volatile("" : : "r"(&result) : "memory");  // or the optimiser may do the work only once
    });
    return *std::move(result);
  }

  std::string json() const { return fmt::format("{{{}}}", fmt::join(phases_, ", ")); }

 private:
  // As stopwatch.py does.
  void measure(std::string_view phase, const std::function<void()>& work) {
    double least = hone::detail::huge;
    double spent = 0;
    for (int batch = 1, rounds = 0; spent < (rounds < 3 ? 0.5 : 0.03); ++rounds) {
      const double seconds = cpu_seconds([&] {
        for (int run = 0; run < batch; ++run) work();
      });
      spent += seconds;
      if (seconds < 0.001) {
        batch *= 2;
      } else {
        least = std::min(least, seconds / batch);
      }
    }
    phases_.push_back(fmt::format(R"("{}": {})", phase, least));
  }

  std::vector<std::string> phases_;
};

// Each times its phases, and gives a figure that the peer must match.
template <class Input>
using Features = std::map<std::string, std::function<double(const Input&, Stopwatch&)>>;

template <class Input>
void run_feature(const Features<Input>& features, const std::string& name, const Input& input) {
  Stopwatch timed;
  const double check = features.at(name)(input, timed);
  fmt::print(R"({{"seconds": {}, "check": {}}})", timed.json(), check);
}

}  // namespace bench
