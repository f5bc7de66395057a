// Parses the text of one cell as a date, a time of day, or both.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include <hone/data/csv/cell.hpp>
#include <hone/data/names.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// A cell in seconds since 1970 began, in UTC. The two readings differ only for a spelling such as 03/04/2020, and one
// is empty if it gives no real date.
struct DateReadings {
  enum class Extent { day, month, time_of_day };  // 2020-03-04 with or without a time; 2020-03; 13:45

  std::optional<double> day_first{};
  std::optional<double> month_first{};
  Extent extent = Extent::day;

  bool is_date() const { return day_first || month_first; }
  std::optional<double> read(bool as_day_first) const { return as_day_first ? day_first : month_first; }
};

// What pandas and MySQL write for a missing date.
inline bool is_missing_date(std::string_view text) { return text == "NaT" || text.starts_with("0000-00-00"); }

class DateParser {
 public:
  static DateReadings parse(std::string_view text) {
    constexpr std::size_t longest = 60;
    constexpr int least_digits = 3;  // 0:00, or 4 Mar 20
    const bool may_be = text.size() <= longest && std::count_if(text.begin(), text.end(), is_digit) >= least_digits;
    return may_be ? DateParser(text).read_all() : DateReadings{};
  }

 private:
  using Extent = DateReadings::Extent;

  // A run of digits, or the name of a month.
  struct Field {
    int value = 0;
    std::size_t digits = 0;  // none for a name
  };

  explicit DateParser(std::string_view text) : text_(text) {}

  DateReadings read_all() {
    if (take_name(weekdays)) take_separator();
    while (count_ < fields_.size() && !at_time() && take_field()) separators_[count_ - 1] = take_separator();
    const bool has_time = !text_.empty();
    const std::optional<double> time = has_time ? take_time() : 0;
    if (count_ == 2 && has_time && skip_prefix(text_, " ")) take_field();  // Mar 4 10:00:00 2020, as C writes it
    if (!time || !text_.empty()) return {};
    if (count_ == 0) return has_time ? DateReadings{time, time, Extent::time_of_day} : DateReadings{};
    DateReadings readings = count_ == 3 ? whole_date() : has_time ? compact_date() : year_and_month();
    for (std::optional<double>* reading : {&readings.day_first, &readings.month_first}) {
      if (*reading) **reading += *time;
    }
    return readings;
  }

  DateReadings whole_date() const {
    const auto [a, b, c] = fields_;
    if (a.digits == 0) return only_reading(midnight(c, a, b));
    if (b.digits == 0) return only_reading(a.digits == 4 ? midnight(a, b, c) : midnight(c, b, a));
    const char mark = separators_[0];
    if (c.digits == 0 || mark != separators_[1] || (mark != '-' && mark != '/' && mark != '.')) return {};
    if (a.digits == 4) return only_reading(midnight(a, b, c));
    const bool like_a_version = mark != '/' && c.digits == 2 && (a.digits == 1 || b.digits == 1);  // 1.2.10
    return like_a_version ? DateReadings{} : DateReadings{midnight(c, b, a), midnight(c, a, b)};
  }

  // 20200304, which without a time is a number.
  DateReadings compact_date() const {
    const int packed = fields_[0].value;
    if (count_ != 1 || fields_[0].digits != 8) return {};
    return only_reading(midnight({packed / 10'000, 4}, {packed / 100 % 100, 2}, {packed % 100, 2}));
  }

  // Many codes are two numbers and a dash, so the year must be a likely one.
  DateReadings year_and_month() const {
    constexpr int earliest = 1800;
    constexpr int latest = 2200;
    const bool year_first = fields_[0].digits == 4;
    const Field year = fields_[year_first ? 0 : 1];
    const Field month = fields_[year_first ? 1 : 0];
    const bool marked = month.digits == 0 || (month.digits == 2 && (separators_[0] == '-' || separators_[0] == '/'));
    if (count_ != 2 || year.value < earliest || year.value > latest || !marked) return {};
    return only_reading(midnight(year, month, {1, 1}), Extent::month);
  }

  static DateReadings only_reading(std::optional<double> seconds, Extent extent = Extent::day) {
    return {seconds, seconds, extent};
  }

  // A year of two digits is from 1969 to 2068, as in POSIX.
  static std::optional<double> midnight(Field year, Field month, Field day) {
    if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits == 0 || day.digits > 2) return {};
    const int century = year.digits == 4 ? 0 : year.value < 69 ? 2000 : 1900;
    const std::chrono::year_month_day date = std::chrono::year(century + year.value) / month.value / day.value;
    if (!date.ok()) return {};
    return to_double(std::chrono::sys_seconds(std::chrono::sys_days(date)).time_since_epoch().count());
  }

  bool at_time() const { return text_.substr(0, 3).find(':') != std::string_view::npos; }

  bool take_field() {
    constexpr std::size_t most_digits = 8;
    Field field = take_digits(most_digits);
    if (field.digits == 0) {
      field.value = take_name(months).value_or(0);
      if (field.value == 0) return false;
    } else {
      skip_any({"st", "nd", "rd", "th"});
    }
    fields_[count_++] = field;
    return true;
  }

  // The first of the marks between two fields, or 0. The Chinese for year, month and day count as dashes.
  char take_separator() {
    const bool chinese = skip_any({"\xE5\xB9\xB4", "\xE6\x9C\x88", "\xE6\x97\xA5"});
    const std::string_view marks = text_.substr(0, text_.find_first_not_of(" -/.,"));
    text_.remove_prefix(marks.size());
    return chinese ? '-' : marks.empty() ? '\0' : marks.front();
  }

  // In seconds since midnight, less any offset from UTC.
  std::optional<double> take_time() {
    const bool marked = count_ > 0 && skip_prefix(text_, "T");
    const Field hour = take_digits(2);
    const bool colons = skip_prefix(text_, ":");
    const Field minute = take_digits(2);
    const bool has_seconds = colons ? skip_prefix(text_, ":") : !text_.empty() && is_digit(text_.front());
    const Field second = has_seconds ? take_digits(2) : Field{0, 2};
    if (hour.digits == 0 || minute.digits != 2 || second.digits != 2 || (!colons && !marked)) return {};
    const double fraction = has_seconds && skip_any({".", ","}) ? take_fraction() : 0;
    int hours = hour.value;
    if (const auto half = take_half_of_day()) {
      if (hours > 12) return {};
      hours = hours % 12 + 12 * *half;
    }
    const int seconds = 3600 * hours + 60 * minute.value + second.value;
    if (minute.value > 59 || second.value > 60 || seconds > 24 * 3600) return {};
    return seconds + fraction - (count_ > 0 ? take_offset() : 0);
  }

  double take_fraction() {
    constexpr std::size_t most_digits = 9;
    const Field field = take_digits(most_digits);
    double unit = 1;
    for (std::size_t i = 0; i < field.digits; ++i) unit *= 10;
    return field.value / unit;
  }

  // 0 for AM, and 1 for PM.
  std::optional<int> take_half_of_day() {
    const std::string_view before = text_;
    skip_any({" ", no_break_space, narrow_no_break_space});
    if (skip_any({"AM", "am", "a.m."})) return 0;
    if (skip_any({"PM", "pm", "p.m."})) return 1;
    text_ = before;
    return {};
  }

  // In seconds. The name of a zone is passed over, since CST and others stand for several.
  int take_offset() {
    const auto skip_space_before = [&](std::string_view next) {
      if (text_.size() > 1 && text_[0] == ' ' && next.find(text_[1]) != std::string_view::npos) text_.remove_prefix(1);
    };
    constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    constexpr std::size_t longest_name = 4;
    skip_space_before(capitals);
    text_.remove_prefix(std::min({text_.find_first_not_of(capitals), text_.size(), longest_name}));
    skip_space_before("+-");
    const int sign = text_.starts_with('-') ? -1 : 1;
    if (text_.size() < 2 || !is_digit(text_[1]) || !skip_any({"+", "-"})) return 0;
    const int hours = take_digits(2).value;
    skip_prefix(text_, ":");
    return sign * (3600 * hours + 60 * take_digits(2).value);
  }

  Field take_digits(std::size_t most) {
    Field field;
    for (; field.digits < std::min(most, text_.size()) && is_digit(text_[field.digits]); ++field.digits)
      field.value = 10 * field.value + (text_[field.digits] - '0');
    text_.remove_prefix(field.digits);
    return field;
  }

  // The number, from 1, of the name of which the next word is three letters or more.
  std::optional<int> take_name(std::span<const std::string_view> names) {
    const auto is_letter = [](char c) { return loosen(c) >= 'a' && loosen(c) <= 'z'; };
    const std::string_view word(text_.begin(), std::find_if_not(text_.begin(), text_.end(), is_letter));
    for (std::size_t i = 0; word.size() >= 3 && i < names.size(); ++i) {
      if (!equal_loosely(word, names[i].substr(0, word.size()))) continue;
      text_.remove_prefix(word.size());
      return static_cast<int>(i) + 1;
    }
    return {};
  }

  bool skip_any(std::initializer_list<std::string_view> prefixes) {
    return std::any_of(prefixes.begin(), prefixes.end(), [&](auto prefix) { return skip_prefix(text_, prefix); });
  }

  static constexpr std::string_view weekdays[]{"monday", "tuesday",  "wednesday", "thursday",
                                               "friday", "saturday", "sunday"};
  static constexpr std::string_view months[]{"january", "february", "march",     "april",   "may",      "june",
                                             "july",    "august",   "september", "october", "november", "december"};

  std::string_view text_;  // what is left to read
  std::array<Field, 3> fields_{};
  std::array<char, 3> separators_{};  // the one after each field
  std::size_t count_ = 0;
};

}  // namespace hone::detail
