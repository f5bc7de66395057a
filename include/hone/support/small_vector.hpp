// A short array that needs no allocation.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>

namespace hone::detail {

// An array whose size is fixed when it is made, and which lives in place while it is short.
// A study keeps several for each of millions of trials, where std::vector's allocations would double its memory.
template <class T, std::size_t InPlace>
  requires std::is_trivially_copyable_v<T>
class SmallVector {
 public:
  using value_type = T;

  SmallVector() = default;
  explicit SmallVector(std::size_t size, T fill = T{}) : size_(size) { std::fill_n(allocate(), size, fill); }
  explicit SmallVector(std::span<const T> items) : size_(items.size()) { std::copy_n(items.data(), size_, allocate()); }
  SmallVector(std::initializer_list<T> items) : SmallVector(std::span<const T>(items.begin(), items.size())) {}
  SmallVector(const SmallVector& other) : SmallVector(std::span<const T>(other.data(), other.size_)) {}
  SmallVector(SmallVector&& other) noexcept : size_(std::exchange(other.size_, 0)), storage_(other.storage_) {}
  ~SmallVector() {
    if (size_ > InPlace) delete[] storage_.heap;
  }

  SmallVector& operator=(SmallVector other) noexcept {
    std::swap(size_, other.size_);
    std::swap(storage_, other.storage_);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return size_ > InPlace ? storage_.heap : storage_.local; }
  const T* data() const { return size_ > InPlace ? storage_.heap : storage_.local; }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t i) { return data()[i]; }
  const T& operator[](std::size_t i) const { return data()[i]; }

  friend bool operator==(const SmallVector& a, const SmallVector& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  T* allocate() {
    if (size_ > InPlace) storage_.heap = new T[size_];
    return data();
  }

  union Storage {
    Storage() : local{} {}
    T local[InPlace];
    T* heap;
  };

  std::size_t size_ = 0;
  Storage storage_;
};

}  // namespace hone::detail
