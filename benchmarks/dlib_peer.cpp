// dlib's find_min_global on the same function. Its ask-and-tell form is used, since the one-call form cuts its
// effort when the objective is fast.
#include <dlib/global_optimization.h>
#include <fmt/format.h>

#include "support/clock.hpp"

int main() {
  const dlib::matrix<double, 0, 1> high = dlib::uniform_matrix<double>(8, 1, 5);
  dlib::global_function_search search(dlib::function_spec(-high, high));
  const double seconds = bench::cpu_seconds([&] {
    for (int trial = 0; trial < 100; ++trial) {
      auto request = search.get_next_x();
      double sum = 0;
      for (int d = 0; d < 8; ++d) sum += std::pow(request.x()(d) - (d % 7 - 3), 2);
      request.set(-sum);
    }
  });
  fmt::print("{}\n", seconds);
}
