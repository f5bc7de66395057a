// A cache for each fold, in which the candidates of a search share work such as a kernel matrix.
#pragma once

#include <algorithm>
#include <any>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <utility>
#include <vector>

#include <hone/support/config.hpp>

namespace hone {

namespace detail {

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

  void refund(std::size_t bytes) { left_ += bytes; }

 private:
  std::atomic<std::size_t> left_;
};

}  // namespace detail

// The candidates of a grid that differ in one field alone.
template <class Field>
struct GridLine {
  std::uint64_t key = 0;        // the same for all of them, and for no other line along that field
  std::vector<Field> values{};  // ascending; empty outside a grid
};

// What candidates have in common on one fold. Safe to use from several threads.
class SharedWork {
 public:
  SharedWork();  // keeps nothing

  // `grid` holds a std::vector of the candidates, if they are known in advance.
  explicit SharedWork(std::shared_ptr<detail::ByteBudget> budget, std::shared_ptr<const std::any> grid = {});
  ~SharedWork();

  // The value of this type under `key`. It is made on first use, and made afresh each time if `bytes` do not fit the
  // budget. So it must depend on the fold and the key alone, or scores would depend on the order of trials.
  template <std::invocable Make, class Value = std::invoke_result_t<Make>>
  std::shared_ptr<const Value> get(std::uint64_t key, std::size_t bytes, Make make) {
    if (auto kept = get_if_fits(key, bytes, make)) return kept;
    return std::shared_ptr<const Value>(new Value(make()));
  }

  // Null if the value cannot be kept. It is for work that only pays when shared, and must change no result.
  // If the value has `bytes()`, the argument is an upper bound, and the difference is given back.
  template <std::invocable Make, class Value = std::invoke_result_t<Make>>
  std::shared_ptr<const Value> get_if_fits(std::uint64_t key, std::size_t bytes, Make&& make) {
    Entry* const entry = find_or_reserve({typeid(Value), key}, bytes);
    if (entry == nullptr) return nullptr;
    const std::scoped_lock lock(entry->making);
    if (!entry->value) {
      const std::shared_ptr<const Value> made(new Value(make()));  // Value need not move
      if constexpr (requires { std::size_t{made->bytes()}; }) {
        budget_->refund(entry->bytes - std::min(entry->bytes, made->bytes()));
      }
      entry->value = made;
    }
    return std::static_pointer_cast<const Value>(entry->value);
  }

  // A store on the same budget with keys of its own: for work on data derived from the fold, or done by a model.
  // Null if this one keeps nothing.
  std::shared_ptr<SharedWork> branch(std::uint64_t key);

  // Empty unless `tune` searches a grid of an estimator that declares `static constexpr bool reads_grid = true`.
  template <class E>
  std::span<const E> grid() const {
    const auto* const candidates = std::any_cast<std::vector<E>>(grid_.get());
    return candidates == nullptr ? std::span<const E>() : *candidates;
  }

  // The candidates of the grid that equal this one in everything but `field`.
  template <std::equality_comparable E, class Field>
  GridLine<Field> line_through(E candidate, Field E::* field) const {
    GridLine<Field> line;
    for (std::uint64_t place = 0; const E& other : grid<E>()) {
      ++place;
      candidate.*field = other.*field;
      if (candidate != other) continue;
      line.key = place;
      line.values.push_back(other.*field);
    }
    std::sort(line.values.begin(), line.values.end());
    line.values.erase(std::unique(line.values.begin(), line.values.end()), line.values.end());
    return line;
  }

 private:
  using Key = std::pair<std::type_index, std::uint64_t>;
  struct Entry {
    std::mutex making;
    std::shared_ptr<const void> value;
    std::size_t bytes = 0;
  };

  // Null if the key is new and the budget cannot pay for it.
  Entry* find_or_reserve(const Key& key, std::size_t bytes);

  std::shared_ptr<detail::ByteBudget> budget_;
  std::shared_ptr<const std::any> grid_;
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/estimator/shared_work_impl.hpp>
#endif
