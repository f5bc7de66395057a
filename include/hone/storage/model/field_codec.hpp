// Turns plain structs into a JSON structure and a run of raw arrays, and back, by the list of their fields.
//
// An array of numbers appears in the structure only as its length. Its bytes are the next ones in the run, so that
// they are copied and never parsed.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <hone/estimator/describe.hpp>
#include <hone/estimator/fields.hpp>
#include <hone/models/packed_trees.hpp>
#include <hone/storage/json.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

static_assert(std::endian::native == std::endian::little && std::numeric_limits<double>::is_iec559,
              "hone saves and loads models only on little-endian machines with IEEE 754 numbers.");

template <class T>
concept RawArray = std::same_as<T, std::vector<double>> || std::same_as<T, std::vector<std::uint32_t>> ||
                   std::same_as<T, std::vector<PackedNode>>;
static_assert(sizeof(PackedNode) == 16);

template <class T>
concept DenseMatrix = std::derived_from<T, Eigen::PlainObjectBase<T>>;

template <class T>
concept OptionalValue = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept SharedPointer = std::same_as<T, std::shared_ptr<typename T::element_type>>;

class FieldWriter {
 public:
  template <class T>
  Json write(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      return value;
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<int>(value);
    } else if constexpr (RawArray<T>) {
      append(value.data(), value.size());
      return value.size();
    } else if constexpr (DenseMatrix<T>) {
      append(value.data(), to_size(value.size()));
      return write_all(value.rows(), value.cols());
    } else if constexpr (OptionalValue<T> || SharedPointer<T>) {
      return value ? write(*value) : Json();
    } else if constexpr (is_variant<T>) {
      return std::visit([&](const auto& chosen) { return write_all(value.index(), chosen); }, value);
    } else if constexpr (Container<T>) {
      Json items = Json::array();
      for (const auto& item : value) items.push_back(write<typename T::value_type>(item));
      return items;
    } else {
      static_assert(field_count<T>() > 0);
      return with_fields(value, [&](const auto&... fields) { return write_all(fields...); });
    }
  }

  const std::string& arrays() const { return arrays_; }

 private:
  template <class... Ts>
  Json write_all(const Ts&... values) {
    Json items = Json::array();
    (items.push_back(write(values)), ...);
    return items;
  }

  template <class Number>
  void append(const Number* numbers, std::size_t count) {
    if (count > 0) arrays_.append(reinterpret_cast<const char*>(numbers), count * sizeof(Number));
  }

  std::string arrays_;
};

// It trusts nothing. What it allocates is bounded by the size of its input.
class FieldReader {
 public:
  explicit FieldReader(std::string_view arrays) : arrays_(arrays) {}

  template <class T>
  T read(const Json& json) {
    if constexpr (std::same_as<T, bool> || std::same_as<T, double> || std::same_as<T, std::string>) {
      return json.get<T>();
    } else if constexpr (std::integral<T>) {
      require(json.is_number_integer() && std::in_range<T>(json.get<std::int64_t>()), "a count is out of range");
      return json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(read<int>(json));
    } else if constexpr (RawArray<T>) {
      T numbers(affordable<typename T::value_type>(read<std::size_t>(json), 1));
      take(numbers.data(), numbers.size());
      return numbers;
    } else if constexpr (DenseMatrix<T>) {
      return read_matrix<T>(read<std::size_t>(json.at(0)), read<std::size_t>(json.at(1)));
    } else if constexpr (OptionalValue<T>) {
      return json.is_null() ? T() : T(read<typename T::value_type>(json));
    } else if constexpr (SharedPointer<T>) {
      return std::make_shared<typename T::element_type>(read<typename T::element_type>(json));
    } else if constexpr (is_variant<T>) {
      return read_alternative<T>(read<std::size_t>(json.at(0)), json.at(1));
    } else if constexpr (Container<T>) {
      T items;
      for (const Json& item : items_of(json)) items.push_back(read<typename T::value_type>(item));
      return items;
    } else {
      return read_struct<T>(items_of(json));
    }
  }

  bool is_at_end() const { return arrays_.empty(); }

 private:
  static std::span<const Json> items_of(const Json& json) { return json.get_ref<const Json::array_t&>(); }

  template <class T>
  T read_struct(std::span<const Json> items) {
    require(items.size() == field_count<T>(), "a part has {} fields, where {} are due", items.size(), field_count<T>());
    T value{};
    with_fields(value, [&, next = items.begin()]<class... Fields>(Fields&... fields) mutable {
      ((fields = read<Fields>(*next++)), ...);
    });
    return value;
  }

  template <class T, std::size_t I = 0>
  T read_alternative(std::size_t index, const Json& json) {
    if constexpr (I == std::variant_size_v<T>) {
      fail("it has a kind of step or model that this version of hone does not know");
    } else {
      if (index != I) return read_alternative<T, I + 1>(index, json);
      return T(std::in_place_index<I>, read<std::variant_alternative_t<I, T>>(json));
    }
  }

  template <class T>
  T read_matrix(std::size_t rows, std::size_t columns) {
    constexpr std::size_t longest_empty_side = 1 << 24;
    require((T::RowsAtCompileTime != 1 || rows == 1) && (T::ColsAtCompileTime != 1 || columns == 1) &&
                (std::min(rows, columns) > 0 || std::max(rows, columns) <= longest_empty_side),
            "a matrix has the wrong shape");
    const std::size_t cells = affordable<double>(rows, columns);
    T matrix;
    matrix.resize(to_index(rows), to_index(columns));
    take(matrix.data(), cells);
    return matrix;
  }

  // rows * columns, if so many numbers are left.
  template <class Number>
  std::size_t affordable(std::size_t rows, std::size_t columns) const {
    require(columns == 0 || rows <= arrays_.size() / sizeof(Number) / columns, "an array is longer than the file");
    return rows * columns;
  }

  template <class Number>
  void take(Number* numbers, std::size_t count) {
    if (count > 0) arrays_.copy(reinterpret_cast<char*>(numbers), count * sizeof(Number));
    arrays_.remove_prefix(count * sizeof(Number));
  }

  std::string_view arrays_;  // what is left of them
};

}  // namespace hone::detail
