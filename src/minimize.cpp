#include <hone/minimize_impl.hpp>
