#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <type_traits>
#include <typeindex>
#include <utility>

namespace hone {

// The bytes that the folds of one search may keep between candidates.
class ByteBudget {
 public:
  explicit ByteBudget(std::size_t bytes) : left_(bytes) {}

  bool try_spend(std::size_t bytes) {
    std::size_t left = left_;
    while (left >= bytes && !left_.compare_exchange_weak(left, left - bytes)) {
    }
    return left >= bytes;
  }

 private:
  std::atomic<std::size_t> left_;
};

// What candidates have in common on one fold. Safe to use from several threads.
class SharedWork {
 public:
  SharedWork() = default;  // keeps nothing
  explicit SharedWork(std::shared_ptr<ByteBudget> budget) : budget_(std::move(budget)) {}

  // The value of its type under `key`. It is made on first use, and made afresh each time if `bytes` do not fit the
  // budget. So it must depend on the fold and the key alone, or scores would depend on the order of trials.
  template <std::invocable Make, class Value = std::invoke_result_t<Make>>
  std::shared_ptr<const Value> get(std::uint64_t key, std::size_t bytes, Make make) {
    const auto build = [&] { return std::shared_ptr<const Value>(new Value(make())); };  // Value need not move
    Entry* const entry = find_or_reserve({typeid(Value), key}, bytes);
    if (entry == nullptr) return build();
    const std::scoped_lock lock(entry->making);
    if (!entry->value) entry->value = build();
    return std::static_pointer_cast<const Value>(entry->value);
  }

 private:
  using Key = std::pair<std::type_index, std::uint64_t>;
  struct Entry {
    std::mutex making;
    std::shared_ptr<const void> value;
  };

  Entry* find_or_reserve(const Key& key, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const bool kept = entries_.contains(key) || (budget_ && budget_->try_spend(bytes));
    return kept ? &entries_[key] : nullptr;
  }

  std::shared_ptr<ByteBudget> budget_;
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace hone
