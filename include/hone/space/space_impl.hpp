#pragma once

#include <any>
#include <span>

#include <hone/space/space.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE std::shared_ptr<const ParamTable> with_entry(const ParamTable* earlier, const Placement& placed,
                                                         const Param<Params>& param) {
  auto table = std::make_shared<ParamTable>(ParamTable{placed.layout.schema});
  if (earlier != nullptr) table->entries = earlier->entries;
  table->entries[param.spec.name] = {placed.offset, placed.condition, param.spec.layout.constrained, param.write};
  return table;
}

HONE_INLINE Codec<Params> params_codec(Layout layout, const std::shared_ptr<const ParamTable>& table) {
  return {std::move(layout),
          [table](Reading reading, const Params* /*base*/) {
            if (reading.allowed != nullptr) {
              for (const auto& [name, entry] : table->entries) {
                std::any unused;
                if (entry.constrained && entry.active(reading.at)) entry.write(reading.from(entry.offset), unused);
              }
            }
            return Params(table, Point(std::span(reading.at, table->schema.size())));
          },
          [table](const Params& params, Writing writing) {
            for (const auto& [path, value] : params.values()) writing.from(table->schema.index_of(path)).put(value);
          }};
}

}  // namespace hone::detail
