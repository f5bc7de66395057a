// tpe tpe|random DIMENSIONS TRIALS SEED
#include <string_view>

#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/timed_search.hpp"

int main(int /*argc*/, char** argv) {
  bench::time_on_cube(argv[1] == std::string_view("tpe") ? hone::AnySearcher(hone::Tpe{}) : hone::Random{}, argv + 2);
}
