#pragma once

#include <algorithm>
#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/value.hpp>

namespace hone {

// Named results beside the score, in the order in which they were first set. Copies share them until one is changed.
class Extras {
 public:
  using Series = std::vector<double>;
  using Item = std::variant<Value, Series>;
  using Entry = std::pair<std::string, Item>;

  // Inlined, it makes g++ 12 warn in users' code about a series that is not there.
  template <class Use = OnUse>
  [[gnu::noinline]] void set(std::string name, Item item) {
    using Entries = std::vector<Later<Entry, Use>>;
    if (entries_.use_count() != 1) entries_ = std::make_shared<Entries>(begin(), end());
    Entries& entries = *entries_;
    for (auto& entry : entries) {
      if (entry.first != name) continue;
      entry.second = std::move(item);
      return;
    }
    entries.emplace_back(std::move(name), std::move(item));
  }

  const Item* find(std::string_view name) const {
    for (const Entry& entry : *this) {
      if (entry.first == name) return &entry.second;
    }
    return nullptr;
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
  const Entry* begin() const { return entries_ ? entries_->data() : nullptr; }
  const Entry* end() const { return entries_ ? begin() + entries_->size() : nullptr; }

  template <class = OnUse>
  bool operator==(const Extras& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

 private:
  std::shared_ptr<std::vector<Entry>> entries_;
};

}  // namespace hone
