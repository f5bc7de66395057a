// Every searcher.
#pragma once

#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>
