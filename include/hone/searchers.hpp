// Every searcher, and the parts for writing one of your own.
#pragma once

#include <hone/core/mutation.hpp>
#include <hone/searchers/adaptive_tpe.hpp>
#include <hone/searchers/anneal.hpp>
#include <hone/searchers/auto.hpp>
#include <hone/searchers/cma_es.hpp>
#include <hone/searchers/coordinate_descent.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/searchers/gp.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/mcts.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/smac.hpp>
#include <hone/searchers/sobol.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/surrogates/leaders.hpp>
