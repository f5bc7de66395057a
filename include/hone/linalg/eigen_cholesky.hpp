// Eigen's Cholesky decompositions.
#pragma once

#include <hone/support/eigen.hpp>
// After eigen.hpp, which must be the first to include Eigen's core, to silence its warnings.
#include <Eigen/Cholesky>
