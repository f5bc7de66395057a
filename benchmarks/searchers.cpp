// searchers NAME DIMENSIONS TRIALS SEED
#include <map>
#include <string>

#include <hone/searchers/anneal.hpp>
#include <hone/searchers/cma_es.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/searchers/smac.hpp>
#include <hone/searchers/sobol.hpp>

#include "support/timed_search.hpp"

int main(int /*argc*/, char** argv) {
  const std::map<std::string, hone::AnySearcher> searchers{{"Anneal", hone::Anneal{}},
                                                           {"CmaEs", hone::CmaEs{}},
                                                           {"Genetic", hone::Genetic{}},
                                                           {"Smac", hone::Smac{}},
                                                           {"Sobol", hone::Sobol{}}};
  bench::time_on_cube(searchers.at(argv[1]), argv + 2);
}
