// What a dimension ranges over, as plain data: this is what files store.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include <hone/schema/prior.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/config.hpp>

namespace hone {

struct RealRange {
  double low = 0;
  double high = 1;
  std::optional<double> step{};
  bool log = false;
  std::optional<detail::NormalPrior> normal{};
  bool single_precision = false;

  friend bool operator==(const RealRange&, const RealRange&) = default;
};

struct IntegerRange {
  Value low = 0;
  Value high = 1;
  std::uint64_t step = 1;
  bool log = false;

  friend bool operator==(const IntegerRange&, const IntegerRange&) = default;
};

struct Categories {
  std::vector<Value> labels{};
  std::vector<double> weights{};  // empty if all are equally likely
  std::vector<Value> meanings{};  // what the labels stand for, if the user chose them and the options are scalars
  bool unlabelled = false;        // the labels only number the options, so they mean nothing to another program

  friend bool operator==(const Categories&, const Categories&) = default;
};

using Range = std::variant<RealRange, IntegerRange, Categories>;

namespace detail {

// An integer of either sign, modulo 2^64.
std::optional<std::uint64_t> integer_bits(const Value& value);

inline bool is_negative(const Value& integer) { return integer.as<std::int64_t>().value_or(0) < 0; }

bool integers_in_order(const Value& low, const Value& high);

// 0.3 for 0.1 + 2 * 0.1: the short decimal that x misses only by rounding, in a sum of terms up to `magnitude`.
double nearest_decimal(double x, double magnitude);

void check(const RealRange& range);

void check(const IntegerRange& range);

void check(const Categories& categories);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/schema/range_impl.hpp>
#endif
