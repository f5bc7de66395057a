#pragma once

#include <hone/linalg/eigen.hpp>
// Only now, or it would be the one to include the core.
#include <Eigen/Cholesky>
