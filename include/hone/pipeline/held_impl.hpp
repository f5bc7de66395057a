#pragma once

#include <hone/pipeline/held.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE Held::Held(const void* value, Deleter deleter, const std::type_info& type)
    : value_(value, deleter), type_(&type) {}

}  // namespace hone::detail
