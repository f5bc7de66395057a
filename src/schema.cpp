#include <hone/schema/brief_impl.hpp>
#include <hone/schema/dimension_impl.hpp>
#include <hone/schema/lattice_impl.hpp>
#include <hone/schema/range_impl.hpp>
#include <hone/schema/schema_impl.hpp>
#include <hone/schema/value_impl.hpp>
