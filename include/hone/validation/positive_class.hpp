// Which class precision, recall and F1 are about.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <hone/data/classes.hpp>
#include <hone/data/csv/cell.hpp>
#include <hone/data/names.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// Whether the two names leave no doubt that the first is the positive one. Of two numbers, that is the higher.
inline bool is_plainly_positive(std::string_view name, std::string_view other) {
  static constexpr std::pair<std::string_view, std::string_view> pairs[]{
      {"yes", "no"},  {"y", "n"}, {"true", "false"}, {"t", "f"}, {"positive", "negative"},
      {"pos", "neg"}, {"+", "-"}, {"on", "off"}};
  const std::optional<double> number = parse_number(name, '.');
  const std::optional<double> other_number = parse_number(other, '.');
  if (number && other_number) return *number > *other_number;
  return std::ranges::any_of(
      pairs, [&](const auto& pair) { return equal_loosely(name, pair.first) && equal_loosely(other, pair.second); });
}

// `named` is a class's text, or its label.
inline double label_named(const Value& named, std::span<const std::string> names) {
  if (const std::optional<double> label = named.as<double>()) return *label;
  const std::string text = named.text();
  if (names.empty()) {
    const std::optional<double> label = parse_number(text, '.');
    require(label.has_value(), "the positive class is {}, but the classes are numbers", excerpt(text));
    return *label;
  }
  const std::optional<std::size_t> place = NameIndex(names, loose_class_name).find_one(text);
  if (!place) fail("the positive class is {}, but the classes are {}", excerpt(text), excerpts(names));
  return to_double(*place);
}

// The positive one of `classes`, which are at most two. Where classes have names, their labels only reflect
// alphabetical order, so the names must decide.
inline double plain_positive(std::span<const double> classes, std::span<const std::string> names) {
  if (classes.front() < 0 || classes.back() >= to_double(names.size())) return classes.back();
  const bool both_known =
      classes.size() == 1 && names.size() == 2;  // the data names two classes, but its rows hold one
  const std::size_t low = both_known ? 0 : to_size(classes.front());
  const std::size_t high = both_known ? 1 : to_size(classes.back());
  if (is_plainly_positive(names[high], names[low])) return to_double(high);
  if (is_plainly_positive(names[low], names[high])) return to_double(low);
  fail(
      "the metric depends on which of the classes {} and {} is the positive one: name it, as in F1{{.positive = "
      "\"NAME\"}}, "
      "or choose another `average`",
      excerpt(names[low]), excerpt(names[high]));
}

}  // namespace hone::detail
