#include <hone/surrogates/acquisitions_impl.hpp>
#include <hone/surrogates/gp_regressor_impl.hpp>
#include <hone/surrogates/kernels_impl.hpp>
#include <hone/surrogates/leaders_impl.hpp>
