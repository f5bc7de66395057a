#pragma once

#include <utility>

#include <hone/space/codec.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE void Writing::put(const Value& value) const {
  if (const auto found = dimensions->find(value)) {
    *at = *found;
  } else {
    refuse(value.quoted());
  }
}

HONE_INLINE void Writing::refuse(std::string_view what) const {
  if (misfit->empty()) *misfit = dimensions->misfit(what);
}

HONE_INLINE Layout Layout::single(Range range) {
  Layout layout;
  layout.schema.add(Dimension("x", std::move(range)));
  layout.unnamed = 0;
  return layout;
}

HONE_INLINE std::size_t Layout::graft(const std::string& name, const Layout& inner,
                                      const std::optional<Condition>& condition) {
  const std::size_t offset = schema.size();
  for (std::size_t d = 0; d < inner.schema.size(); ++d) {
    Dimension dimension = inner.schema[d];
    if (!name.empty()) dimension.path = d == inner.unnamed ? name : name + '.' + dimension.path;
    if (dimension.condition) {
      dimension.condition->parent += offset;
    } else {
      dimension.condition = condition;
    }
    schema.add(std::move(dimension));
  }
  if (name.empty() && inner.unnamed) unnamed = *inner.unnamed + offset;
  constrained = constrained || inner.constrained;
  return offset;
}

}  // namespace hone::detail
