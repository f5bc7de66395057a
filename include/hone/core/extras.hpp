// A trial's named results beside its score.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/schema/value.hpp>
#include <hone/support/error.hpp>

namespace hone {

// Named results beside the score, in the order in which they were first set. Copies share them until one is changed.
class Extras {
 public:
  using Series = std::vector<double>;
  using Item = std::variant<Value, Series>;
  using Entry = std::pair<std::string, Item>;

  void set(std::string name, Item item) {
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

  const Item* find(std::string_view name) const {
    const Entry* entry = begin() + place_of(name);
    return entry == end() ? nullptr : &entry->second;
  }

  bool contains(std::string_view name) const { return find(name) != nullptr; }

  // T is a bool, a number, std::string or std::vector<double>.
  template <class T>
  T get(std::string_view name) const {
    const Item* item = find(name);
    detail::require(item != nullptr, "the trial has no extra result '{}'", name);
    if constexpr (std::same_as<T, Series>) {
      if (const auto* series = std::get_if<Series>(item)) return *series;
    } else if (const auto* value = std::get_if<Value>(item)) {
      if (auto wanted = value->as<T>()) return *std::move(wanted);
    }
    detail::fail("the extra result '{}' does not fit the type that was asked for", name);
  }

  bool empty() const { return begin() == end(); }
  const Entry* begin() const { return table_ ? table_->entries.data() : nullptr; }
  const Entry* end() const { return table_ ? begin() + table_->entries.size() : nullptr; }

  bool operator==(const Extras& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

 private:
  static constexpr std::size_t few = 32;

  struct Table {
    std::vector<Entry> entries{};
    std::map<std::string, std::size_t, std::less<>> places{};  // once there are more than a few
  };

  // The index of the entry, or the number of entries if there is none of that name.
  std::size_t place_of(std::string_view name) const {
    if (table_ && !table_->places.empty()) {
      const auto found = table_->places.find(name);
      return found == table_->places.end() ? table_->entries.size() : found->second;
    }
    return detail::to_size(std::find_if(begin(), end(), [&](const Entry& each) { return each.first == name; }) -
                           begin());
  }

  std::shared_ptr<Table> table_;
};

}  // namespace hone
