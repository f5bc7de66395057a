#pragma once

#include <utility>

#include <hone/core/description.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE void Description::add(std::string setting, Value value) {
  settings.emplace_back(std::move(setting), std::move(value));
}

HONE_INLINE void Description::include(const std::string& role, const Description& part) {
  add(role, part.name);
  for (const auto& [setting, value] : part.settings) add(fmt::format("{}.{}", role, setting), value);
}

}  // namespace hone
