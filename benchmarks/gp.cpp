// gp DIMENSIONS TRIALS SEED
#include <hone/searchers/gp.hpp>

#include "support/timed_search.hpp"

int main(int /*argc*/, char** argv) { bench::time_on_cube(hone::Gp{}, argv + 1); }
