#include <hone/conformance_impl.hpp>
