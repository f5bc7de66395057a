// Parses the text of one cell: a number, with a decimal point or comma, or a missing value.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

#include <hone/data/names.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

inline constexpr std::string_view no_break_space = "\xC2\xA0";
inline constexpr std::string_view narrow_no_break_space = "\xE2\x80\xAF";
inline constexpr std::string_view typographic_minus = "\xE2\x88\x92";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool skip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline std::string_view strip_blanks(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {std::string_view(" "), std::string_view("\t"), no_break_space}) {
      skip_prefix(text, blank);
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

// strip_blanks, with a fast path for the usual cell that has none.
inline std::string_view trim_blanks(std::string_view text) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  return text.empty() || (is_plain(text.front()) && is_plain(text.back())) ? text : strip_blanks(text);
}

// "none" and the dashes are real answers in a column of text, so they mean missing only among numbers.
inline bool is_usual_missing(std::string_view text, bool among_numbers) {
  static constexpr std::string_view anywhere[]{"",    "na",   "n/a",  "n.a.", "#n/a", "<na>",
                                               "nan", "-nan", "null", "\\n",  "?"};
  static constexpr std::string_view numeric[]{"none", "nil", "missing", "-", "--", ".", "\xE2\x80\x93", "\xE2\x80\x94"};
  const auto matches = [&](std::string_view spelling) { return equal_loosely(text, spelling); };
  return std::ranges::any_of(anywhere, matches) || (among_numbers && std::ranges::any_of(numeric, matches));
}

// The fast path for a number such as -12.5, and NaN for any other text. Up to 15 digits and their power of ten are
// exact doubles, so one division rounds correctly.
inline double parse_short_decimal(std::string_view text) {
  static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (text.empty() || text.size() > powers.size() || !is_digit(text.back())) return not_a_number;
  const bool negative = text.front() == '-';
  text.remove_prefix(negative);
  std::int64_t digits = 0;
  std::size_t decimals = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_digit(text[i])) {
      digits = 10 * digits + (text[i] - '0');
    } else if (text[i] == '.' && decimals == 0) {
      decimals = text.size() - i - 1;
    } else {
      return not_a_number;
    }
  }
  return to_double(digits * (1 - 2 * negative)) / powers[decimals];
}

// A finite number as C++ writes it.
inline std::optional<double> parse_plain_number(std::string_view text) {
  if (const double quick = parse_short_decimal(text); !is_nan(quick)) return quick;
  double value = 0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
#else
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  const bool whole = stream >> value && stream.eof();
#endif
  return whole && is_finite(value) ? std::optional(value) : std::nullopt;
}

inline bool skip_thousands_mark(std::string_view& text, char decimal) {
  return skip_prefix(text, decimal == '.' ? "," : ".") || skip_prefix(text, " ") || skip_prefix(text, "'") ||
         skip_prefix(text, "\xE2\x80\x99") || skip_prefix(text, no_break_space) ||
         skip_prefix(text, narrow_no_break_space);
}

// A number with the given decimal mark, whose thousands may be marked too: 1,234.5 or 1.234,5 or 1 234,5.
// Commas may also group as in India, by twos before the last three: 12,34,567.5.
inline std::optional<double> parse_number(std::string_view text, char decimal) {
  if (text.empty() || (text.front() >= 'A' && text.front() <= 'z')) return std::nullopt;
  if (decimal == '.') {
    if (const auto value = parse_plain_number(text)) return value;
  }
  std::string plain;
  if (skip_prefix(text, "-") || skip_prefix(text, typographic_minus)) {
    plain = "-";
  } else if (text.ends_with('-')) {  // as accounting programs write it
    plain = "-";
    text.remove_suffix(1);
  } else {
    skip_prefix(text, "+");
  }
  const auto take_digits = [&] {
    const auto count = to_size(std::ranges::find_if_not(text, is_digit) - text.begin());
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
  };
  const bool leading_zero = text.starts_with('0');
  const std::size_t first_group = take_digits();
  if (first_group == 0 && !text.starts_with(decimal)) return std::nullopt;
  bool western = !leading_zero && first_group <= 3;
  bool indian = !leading_zero && first_group <= 2;
  for (std::size_t group = 0;;) {
    const bool at_comma = text.starts_with(',');
    if (!skip_thousands_mark(text, decimal)) {
      if (group == 2) return std::nullopt;
      break;
    }
    indian &= at_comma && group != 3;
    group = take_digits();
    western &= group == 3;
    indian &= group == 2 || group == 3;
    if (!western && !indian) return std::nullopt;
  }
  if (skip_prefix(text, {&decimal, 1})) plain += '.';
  return parse_plain_number(plain += text);
}

inline bool is_number(std::string_view text) { return parse_number(text, '.') || parse_number(text, ','); }

// The digits of a number's integer part, which a double may round. Empty if it has an exponent, as it is then inexact.
inline std::string whole_digits(std::string_view number, char decimal) {
  std::string digits;
  if (number.find_first_of("eE") != std::string_view::npos) return digits;
  for (const char c : number.substr(0, number.find(decimal))) {
    if (is_digit(c) && (c != '0' || !digits.empty())) digits += c;
  }
  return digits;
}

// A number with a currency sign, a percent sign or brackets: $5, 12% or (3.50). These must not pass for categories.
inline bool is_decorated_number(std::string_view text) {
  std::string bare;
  while (!text.empty()) {
    constexpr std::array signs{"$", "%", "(", ")", "\xE2\x82\xAC", "\xC2\xA3", "\xC2\xA5", "\xE2\x82\xB9"};
    if (std::ranges::none_of(signs, [&](std::string_view sign) { return skip_prefix(text, sign); })) {
      bare += text.front();
      text.remove_prefix(1);
    }
  }
  return is_number(trim_blanks(bare));
}

}  // namespace hone::detail
