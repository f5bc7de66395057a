// The value type of a space that has no struct.
#pragma once

#include <any>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>
#include <hone/space/codec.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/fmt.hpp>

namespace hone {
namespace detail {

// What all the Params of one space share.
struct ParamTable {
  struct Entry {
    std::size_t offset;
    std::optional<Condition> condition;
    bool constrained;
    std::function<void(Reading, std::any&)> write;

    bool active(const Coordinate* point) const { return !condition || condition->holds(point); }
  };

  Schema schema;
  std::map<std::string, Entry, std::less<>> entries{};  // the C++ values behind the names, where the types are known
};

}  // namespace detail

// A sample of a space that is built at run time: its active parameters, by path.
class Params {
 public:
  Params() : Params(std::make_shared<detail::ParamTable>(), {}) {}
  Params(std::shared_ptr<const detail::ParamTable> table, Point point)
      : table_(std::move(table)), point_(std::move(point)) {}

  // False for an inactive parameter, an Optional that is off, and an unknown name.
  bool contains(std::string_view path) const;

  // T is the type that the domain gives, or any number type that holds the value exactly.
  // std::string also gives the label of an option or the name of a branch.
  template <class T>
  T get(std::string_view path) const {
    const Schema& schema = table_->schema;
    const auto d = schema.find(path);
    const bool active = d && schema.active(point_, *d);
    if (active) {
      const auto* categories = std::get_if<Categories>(&schema[*d].range());
      if (categories != nullptr && !categories->meanings.empty()) {
        if (auto meaning = categories->meanings[point_[*d].level()].template as<T>()) return *std::move(meaning);
      }
      if (auto value = schema[*d].value(point_[*d]).template as<T>()) return *std::move(value);
    }
    std::any whole = typed(path);
    if (T* value = std::any_cast<T>(&whole)) return std::move(*value);
    detail::require(active || (whole.has_value() && !d), "parameter '{}' is not active in this sample", path);
    detail::fail("parameter '{}'{} does not fit the type that was asked for", path,
                 active ? " is " + schema[*d].value(point_[*d]).quoted() + ", which" : "");
  }

  template <class T>
  T get_or(std::string_view path, T fallback) const {
    if (!table_->entries.contains(path)) table_->schema.index_of(path);  // a misspelt name is not an inactive one
    return contains(path) ? get<T>(path) : std::move(fallback);
  }

  NamedValues values() const;
  std::string text() const;

  bool operator==(const Params& other) const { return values() == other.values(); }

 private:
  std::any typed(std::string_view path) const;

  std::shared_ptr<const detail::ParamTable> table_;
  Point point_;
};

}  // namespace hone

template <>
struct fmt::formatter<hone::Params> : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const hone::Params& params, Context& context) const {
    return formatter<string_view>::format(params.text(), context);
  }
};

#ifndef HONE_COMPILED
#include <hone/space/params_impl.hpp>
#endif
