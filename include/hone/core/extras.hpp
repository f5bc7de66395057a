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
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

// Named results beside the score, in the order in which they were first set. Copies share them until one is changed.
class Extras {
 public:
  using Series = std::vector<double>;
  using Item = std::variant<Value, Series>;
  using Entry = std::pair<std::string, Item>;

  void set(std::string name, Item item);

  const Item* find(std::string_view name) const;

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
  std::size_t place_of(std::string_view name) const;

  std::shared_ptr<Table> table_;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/extras_impl.hpp>
#endif
