// A sample as a flat list of numbers.
#pragma once

#include <vector>

#include <hone/schema/schema.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/config.hpp>

namespace hone {

// A sample as a list of numbers. Its length varies, since inactive parameters are left out.
using IndexVector = std::vector<Value>;

namespace detail {

IndexVector to_indices(const Schema& schema, const Point& point);

Point from_indices(const Schema& schema, const IndexVector& indices);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/space/index_vector_impl.hpp>
#endif
