// Every pruner.
#pragma once

#include <hone/pruners/hyperband.hpp>
#include <hone/pruners/median.hpp>
#include <hone/pruners/patience.hpp>
#include <hone/pruners/racing.hpp>
#include <hone/pruners/successive_halving.hpp>
