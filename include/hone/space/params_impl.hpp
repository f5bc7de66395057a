#pragma once

#include <hone/space/params.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE bool Params::contains(std::string_view path) const {
  const Schema& schema = table_->schema;
  if (const auto d = schema.find(path)) return schema.active(point_, *d);
  const auto entry = table_->entries.find(path);
  if (entry == table_->entries.end() || !entry->second.active(point_.data())) return false;
  const auto gate = schema.find(std::string(path) + ".enabled");
  return !gate || point_[*gate].level() != 0;
}

HONE_INLINE NamedValues Params::values() const { return table_->schema.values(point_); }

HONE_INLINE std::string Params::text() const { return table_->schema.describe(point_); }

HONE_INLINE std::any Params::typed(std::string_view path) const {
  std::any value;
  const auto entry = table_->entries.find(path);
  if (entry == table_->entries.end()) {
    table_->schema.index_of(path);
  } else if (entry->second.active(point_.data())) {
    entry->second.write({point_.data() + entry->second.offset}, value);
  }
  return value;
}

}  // namespace hone
