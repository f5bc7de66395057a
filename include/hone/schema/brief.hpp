// Values in few characters, for a row in a terminal.
#pragma once

#include <string>

#include <hone/schema/schema.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/config.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

std::string brief(const Value& value);

std::string brief(const NamedValues& named);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/schema/brief_impl.hpp>
#endif
