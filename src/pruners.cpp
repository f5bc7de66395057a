#include <hone/pruners/common_impl.hpp>
#include <hone/pruners/hyperband_impl.hpp>
#include <hone/pruners/median_impl.hpp>
#include <hone/pruners/patience_impl.hpp>
#include <hone/pruners/racing_impl.hpp>
#include <hone/pruners/successive_halving_impl.hpp>
