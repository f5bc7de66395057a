#pragma once

#include <hone/core/extras.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE void Extras::set(std::string name, Item item) {
  if (table_.use_count() != 1) table_ = std::make_shared<Table>(table_ ? *table_ : Table{});
  std::vector<Entry>& entries = table_->entries;
  if (const std::size_t place = place_of(name); place < entries.size()) {
    entries[place].second = std::move(item);
    return;
  }
  entries.emplace_back(std::move(name), std::move(item));
  auto& places = table_->places;
  while (entries.size() > few && places.size() < entries.size())
    places.emplace(entries[places.size()].first, places.size());
}

HONE_INLINE const Extras::Item* Extras::find(std::string_view name) const {
  const Entry* entry = begin() + place_of(name);
  return entry == end() ? nullptr : &entry->second;
}

HONE_INLINE std::size_t Extras::place_of(std::string_view name) const {
  if (table_ && !table_->places.empty()) {
    const auto found = table_->places.find(name);
    return found == table_->places.end() ? table_->entries.size() : found->second;
  }
  return detail::to_size(std::find_if(begin(), end(), [&](const Entry& each) { return each.first == name; }) - begin());
}

}  // namespace hone
