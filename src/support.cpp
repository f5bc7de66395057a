#include <hone/support/error_impl.hpp>
#include <hone/support/order_impl.hpp>
#include <hone/support/parallel_impl.hpp>
#include <hone/support/sobol_sequence_impl.hpp>
#include <hone/support/spread_impl.hpp>
#include <hone/support/text_impl.hpp>
