#pragma once

#include <hone/core/eigen.hpp>
// Only now, or it would be the one to include the core.
#include <Eigen/Cholesky>
