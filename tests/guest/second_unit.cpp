#include <hone/hone.hpp>
