#pragma once

#include <algorithm>

#include <hone/space/param.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE Placement ParamSpec::place_after(const Layout& earlier, const std::vector<std::string>& names) const {
  require(!name.empty(), "a parameter has an empty name");
  require(std::count(names.begin(), names.end(), name) == 0, "two parameters are named '{}'", name);
  Placement placed{earlier, 0, condition(earlier.schema)};
  placed.offset = placed.layout.graft(name, layout, placed.condition);
  return placed;
}

HONE_INLINE std::optional<Condition> ParamSpec::condition(const Schema& earlier) const {
  if (!parent) return std::nullopt;
  const auto d = earlier.find(*parent);
  require(d.has_value(), "parameter '{}' depends on '{}', which must be added before it", name, *parent);
  require(earlier[*d].discrete(), "parameter '{}' depends on '{}', which must be discrete", name, *parent);
  Condition condition{*d};
  for (const Value& value : parent_values) {
    const auto at = earlier[*d].find(value);
    require(at.has_value(), "parameter '{}' depends on '{}' being {}, but that is {}", name, *parent, value.quoted(),
            earlier[*d].describe());
    if (!condition.holds_at(at->level())) condition.levels.push_back(at->level());
  }
  return condition;
}

}  // namespace hone::detail
