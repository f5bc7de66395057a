#pragma once

#include <hone/schema/value.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE std::string Value::text() const {
  return visit([](const auto& held) { return fmt::format("{}", held); });
}

HONE_INLINE std::string Value::quoted() const { return is_text() ? fmt::format("\"{}\"", text_) : text(); }

HONE_INLINE bool Value::is(const Value& other) const {
  if (kind_ != other.kind_) return false;
  const auto nan = [](const Value& each) { return each.kind_ == Kind::real && is_nan(*each.as<double>()); };
  return (bits_ == other.bits_ && text_ == other.text_) || (nan(*this) && nan(other));
}

}  // namespace hone
