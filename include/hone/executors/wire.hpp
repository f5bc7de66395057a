// Messages between copies of one program, which therefore agree on how numbers are laid out.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// The members that cross, listed once for both directions.
template <class Self>
auto wire_members(Self& self) {
  using Plain = std::remove_const_t<Self>;
  if constexpr (std::same_as<Plain, Task>) {
    return std::tie(self.number, self.point, self.seed, self.worker, self.threads);
  } else if constexpr (std::same_as<Plain, Outcome>) {
    return std::tie(self.state, self.fatal, self.values, self.error, self.curve, self.extras, self.excess,
                    self.duration, self.broken, self.given, self.gave_up, self.unheeded, self.validation);
  } else if constexpr (std::same_as<Plain, Validation>) {
    return std::tie(self.score, self.test, self.train, self.fit_seconds, self.score_seconds, self.warnings);
  } else if constexpr (std::same_as<Plain, Scores>) {
    return std::tie(self.metric, self.mean, self.deviation, self.folds);
  } else {
    using Base = std::conditional_t<std::is_const_v<Self>, const Outcome, Outcome>;
    return std::tie(static_cast<Base&>(self), self.number, self.point, self.started, self.worker, self.forbidden,
                    self.set_aside);
  }
}

template <class T>
concept FlatList =
    requires(T list) { requires std::is_trivially_copyable_v<std::remove_pointer_t<decltype(list.data())>>; };

template <class T>
concept NestedList = std::same_as<T, std::vector<typename T::value_type>> && !FlatList<T>;

class WireWriter {
 public:
  std::string bytes;

  template <class T>
  void put(const T& item) {
    if constexpr (FlatList<T>) {
      put(item.size());
      if (!item.empty()) bytes.append(reinterpret_cast<const char*>(item.data()), item.size() * sizeof(*item.data()));
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
    } else if constexpr (NestedList<T>) {
      put(item.size());
      for (const auto& each : item) put(each);
    } else if constexpr (std::same_as<T, std::shared_ptr<const Validation>>) {
      put(item != nullptr);
      if (item) put(*item);
    } else if constexpr (std::same_as<T, Value>) {
      put(item.kind());
      item.visit([this](const auto& held) { this->put(held); });
    } else if constexpr (std::same_as<T, Extras>) {
      put(to_size(item.end() - item.begin()));
      for (const auto& [name, extra] : item) {
        put(name);
        put(extra.index());
        std::visit([this](const auto& held) { this->put(held); }, extra);
      }
    } else {
      std::apply([this](const auto&... members) { (this->put(members), ...); }, wire_members(item));
    }
  }
};

template <class... Items>
std::string to_wire(const Items&... items) {
  WireWriter writer;
  (writer.put(items), ...);
  return std::move(writer.bytes);
}

// Reads what a WireWriter wrote. The bytes must outlive it.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : bytes_(bytes) {}

  template <class T>
  T take() {
    if constexpr (std::same_as<T, Value>) {
      return take_value();
    } else {
      T item{};
      fill(item);
      return item;
    }
  }

 private:
  template <class T>
  void fill(T& item) {
    if constexpr (FlatList<T>) {
      const auto count = take<std::size_t>();
      require(count <= bytes_.size() - used_, "a worker sent a broken message");
      item = T(count, typename T::value_type{});
      copy_to(item.data(), count * sizeof(*item.data()));
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      copy_to(&item, sizeof item);
    } else if constexpr (NestedList<T>) {
      for (auto left = take<std::size_t>(); left > 0; --left) fill(item.emplace_back());
    } else if constexpr (std::same_as<T, std::shared_ptr<const Validation>>) {
      if (take<bool>()) item = std::make_shared<const Validation>(take<Validation>());
    } else if constexpr (std::same_as<T, Extras>) {
      for (auto left = take<std::size_t>(); left > 0; --left) {
        auto name = take<std::string>();
        item.set(std::move(name), take<std::size_t>() == 0 ? Extras::Item(take<Value>()) : take<Extras::Series>());
      }
    } else {
      std::apply([this](auto&... members) { (this->fill(members), ...); }, wire_members(item));
    }
  }

  Value take_value() {
    const auto kind = take<Value::Kind>();
    if (kind == Value::Kind::boolean) return take<bool>();
    if (kind == Value::Kind::integer) return take<std::int64_t>();
    if (kind == Value::Kind::large_integer) return take<std::uint64_t>();
    if (kind == Value::Kind::real) return take<double>();
    return take<std::string>();
  }

  void copy_to(void* target, std::size_t size) {
    require(size <= bytes_.size() - used_, "a worker sent a broken message");
    if (size > 0) std::memcpy(target, bytes_.data() + used_, size);
    used_ += size;
  }

  std::string_view bytes_;
  std::size_t used_ = 0;
};

}  // namespace hone::detail
