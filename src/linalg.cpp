#include <hone/linalg/matrix_impl.hpp>
#include <hone/linalg/moments_impl.hpp>
