#pragma once

#include <hone/estimator/shared_work.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE SharedWork::SharedWork() = default;

HONE_INLINE SharedWork::SharedWork(std::shared_ptr<detail::ByteBudget> budget, std::shared_ptr<const std::any> grid)
    : budget_(std::move(budget)), grid_(std::move(grid)) {}

HONE_INLINE SharedWork::~SharedWork() = default;

HONE_INLINE std::shared_ptr<SharedWork> SharedWork::branch(std::uint64_t key) {
  struct Branch {
    std::shared_ptr<SharedWork> store;
  };
  const auto kept = get_if_fits(key, sizeof(SharedWork), [&] { return Branch{std::make_shared<SharedWork>(budget_)}; });
  return kept ? kept->store : nullptr;
}

HONE_INLINE SharedWork::Entry* SharedWork::find_or_reserve(const Key& key, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = entries_.find(key); found != entries_.end()) return &found->second;
  if (!budget_ || !budget_->try_spend(bytes)) return nullptr;
  Entry& entry = entries_[key];
  entry.bytes = bytes;
  return &entry;
}

}  // namespace hone
