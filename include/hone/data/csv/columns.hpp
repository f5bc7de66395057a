// Turns the columns of a table into numbers, category codes or dates.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <hone/data/csv/cell.hpp>
#include <hone/data/csv/date_column.hpp>
#include <hone/data/csv/table.hpp>
#include <hone/data/csv_options.hpp>
#include <hone/data/names.hpp>
#include <hone/data/recode.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

enum class ColumnKind { detected, numbers, categories, dates };

// One column to read, and where to put it.
struct CsvColumn {
  std::size_t index = 0;
  std::span<double> values{};
  ColumnKind kind = ColumnKind::detected;
  std::vector<std::string> levels{};  // if given, they keep their codes
  bool accepts_new_levels = true;     // if not, a new level is read as missing
  bool is_target = false;
  bool lenient = false;  // a cell that cannot be read as a number is missing, and no error
  std::optional<bool> day_first{};

  bool may_hold_numbers() const { return kind == ColumnKind::detected || kind == ColumnKind::numbers; }
};

class CsvColumnReader {
 public:
  CsvColumnReader(const CsvTable& table, const CsvOptions& options)
      : table_(&table), decimal_(options.decimal), day_first_(options.day_first) {}

  void read(std::span<CsvColumn> columns) const {
    std::vector<Survey> surveys(columns.size());
    for (std::size_t row = 0; row < table_->rows(); ++row) {  // row by row, as the text lies in memory
      for (std::size_t i = 0; i < columns.size(); ++i) {
        if (!columns[i].may_hold_numbers()) continue;
        const std::string_view text = table_->cell(row, columns[i].index);
        if (!take_plain_number(text, columns[i].values[row], surveys[i]))
          survey_cell(row, text, columns[i], surveys[i]);
      }
    }
    Marks file;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].kind == ColumnKind::dates) read_dates(columns[i], CsvDateColumn(*table_, columns[i].index));
      if (columns[i].may_hold_numbers()) settle_kind(columns[i], surveys[i]);
      if (!columns[i].may_hold_numbers()) continue;
      file.point |= surveys[i].only_point.has_value();
      file.comma |= surveys[i].only_comma.has_value();
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].kind == ColumnKind::categories) read_categories(columns[i]);
      if (!columns[i].may_hold_numbers()) continue;
      try {
        finish_numbers(columns[i], surveys[i], file);
      } catch (const Error&) {
        if (!columns[i].lenient) throw;
        std::ranges::fill(columns[i].values, not_a_number);
      }
    }
  }

 private:
  // What a first pass over a column has seen.
  struct Survey {
    std::size_t numbers = 0;
    std::size_t words = 0;
    bool has_date = false;
    // The first row with each kind of cell.
    std::optional<std::size_t> word;
    std::optional<std::size_t> only_point;  // 1.5
    std::optional<std::size_t> only_comma;  // 1,5
    std::optional<std::size_t> either;      // 1.234 or 1,234
  };

  // The decimal marks that the file's numbers use beyond doubt.
  struct Marks {
    bool point = false;
    bool comma = false;
  };

  // The fast path, for a short number that says nothing new about the decimal mark. False for any other cell.
  bool take_plain_number(std::string_view text, double& value, Survey& survey) const {
    value = parse_short_decimal(text);
    if (is_nan(value) || table_->has_own_missing()) return false;
    if (!survey.only_point && decimal_ != '.' && text.find('.') != std::string_view::npos) return false;
    ++survey.numbers;
    return true;
  }

  // Stores the number as read with a decimal point, or with the mark that the user named.
  void survey_cell(std::size_t row, std::string_view text, const CsvColumn& column, Survey& survey) const {
    column.values[row] = not_a_number;
    if (table_->has_own_missing() && table_->is_missing(text, true)) return;  // it may be a number, such as -999
    const std::optional<double> value = parse_number(text, decimal_.value_or('.'));
    const bool settled = decimal_ || (value && (survey.only_point || std::ranges::all_of(text, is_digit)));
    const std::optional<double> other = settled ? value : parse_number(text, ',');
    if (value || other) {
      column.values[row] = value.value_or(0);
      ++survey.numbers;
      auto& first = !other ? survey.only_point : !value ? survey.only_comma : survey.either;
      if (value != other && !first) first = row;
    } else if (!table_->is_missing(text, true)) {
      if (survey.words++ == 0) survey.word = row;
      survey.has_date = survey.has_date || DateParser::parse(text).is_date();
    }
  }

  // Decides what a column with words holds. One of numbers stays `detected`: they may be identifiers.
  void settle_kind(CsvColumn& column, const Survey& survey) const {
    if (!survey.word || column.lenient) return;
    if (column.kind == ColumnKind::numbers) table_->reject(*survey.word, column.index, "is not a finite number");
    if (!column.is_target && survey.has_date) {
      if (const CsvDateColumn dates(*table_, column.index); dates.holds_dates()) return read_dates(column, dates);
    }
    if (survey.numbers >= survey.words || is_decorated_number(table_->cell(*survey.word, column.index))) {
      table_->reject(*survey.word, column.index,
                     "is not a plain, finite number. Correct it, add it to `missing`, or list the column in "
                     "`categorical` or `drop`");
    }
    column.kind = ColumnKind::categories;
  }

  void read_dates(CsvColumn& column, const CsvDateColumn& dates) const {
    column.kind = ColumnKind::dates;
    column.day_first = dates.read(column.values, day_first_, column.day_first);
  }

  void finish_numbers(CsvColumn& column, const Survey& survey, const Marks& file) const {
    const char decimal = decimal_ ? *decimal_ : decimal_mark(column, survey, file);
    if (!decimal_ && decimal == ',') read_with_decimal_comma(column);
    const LongNumbers found = long_numbers(column, decimal);
    if (column.kind == ColumnKind::detected) {
      if (found.merged || (column.is_target && found.any && looks_like_classes(column)))
        read_categories(column, /*among_numbers=*/true);
    } else if (found.merged) {
      table_->reject(*found.merged, column.index,
                     "has too many digits to be told from a number above it. If the column holds identifiers, list it "
                     "in `categorical` when reading the training file");
    }
  }

  // Integers from 2^53 on, which a double cannot all hold.
  struct LongNumbers {
    bool any = false;
    std::optional<std::size_t> merged;  // the first row that rounds to the same double as another number
  };

  LongNumbers long_numbers(const CsvColumn& column, char decimal) const {
    std::unordered_map<double, std::string> digits_of;
    for (std::size_t row = 0; row < table_->rows(); ++row) {
      const double value = column.values[row];
      if (magnitude_bits(value) < magnitude_bits(0x1p53) || is_nan(value)) continue;
      const std::string digits = whole_digits(table_->cell(row, column.index), decimal);
      if (!digits.empty() && digits_of.try_emplace(value, digits).first->second != digits) return {true, row};
    }
    return {!digits_of.empty(), std::nullopt};
  }

  // Few values, or values that mostly recur.
  static bool looks_like_classes(const CsvColumn& column) {
    constexpr std::size_t few = 10;
    std::unordered_set<double> distinct;
    for (const double value : column.values) {
      if (!is_nan(value)) distinct.insert(value);
    }
    return distinct.size() <= std::max(few, column.values.size() / 2);
  }

  // The column's own cells decide its decimal mark if they can, and otherwise the other columns do.
  char decimal_mark(const CsvColumn& column, const Survey& survey, const Marks& file) const {
    if (survey.only_point && survey.only_comma) {
      table_->reject(std::max(*survey.only_point, *survey.only_comma), column.index,
                     "has another decimal mark than the numbers above it");
    }
    if (survey.only_comma) return ',';
    if (survey.only_point || !survey.either) return '.';
    if (file.point != file.comma) return file.point ? '.' : ',';
    for (std::size_t row = *survey.either; row < table_->rows(); ++row) {
      const bool doubtful = table_->cell(row, column.index).find(',') != std::string_view::npos;
      if (doubtful || table_->delimiter() == ';' || file.comma) {
        table_->reject(row, column.index, "could hold a decimal mark or a thousands mark: set `decimal` to '.' or ','");
      }
    }
    return '.';
  }

  void read_with_decimal_comma(const CsvColumn& column) const {
    for (std::size_t row = 0; row < table_->rows(); ++row) {
      if (!is_nan(column.values[row])) column.values[row] = parse_number(table_->cell(row, column.index), ',').value();
    }
  }

  // New levels take the next codes in sorted order, so that the order of the rows does not matter.
  void read_categories(CsvColumn& column, bool among_numbers = false) const {
    std::unordered_map<std::string_view, double> codes;
    for (const std::string& level : column.levels) codes.emplace(level, to_double(codes.size()));
    std::vector<std::string_view> fresh;
    std::optional<NameIndex> lookalikes;
    std::vector<const double*> code_of_row(table_->rows());
    for (std::size_t row = 0; row < table_->rows(); ++row) {
      const std::string_view text = table_->cell(row, column.index);
      const auto [entry, is_new] = codes.try_emplace(text, not_a_number);
      if (is_new && !table_->is_missing(text, among_numbers)) {
        if (column.accepts_new_levels) {
          fresh.push_back(text);
        } else {
          if (!lookalikes) lookalikes.emplace(column.levels, loose_category);
          entry->second = code_in(*lookalikes, text);
        }
      }
      code_of_row[row] = &entry->second;
    }
    std::ranges::sort(fresh);
    for (std::size_t i = 0; i < fresh.size(); ++i) codes[fresh[i]] = to_double(column.levels.size() + i);
    for (std::size_t row = 0; row < table_->rows(); ++row) column.values[row] = *code_of_row[row];
    column.levels.insert(column.levels.end(), fresh.begin(), fresh.end());
  }

  const CsvTable* table_;
  std::optional<char> decimal_;
  std::optional<bool> day_first_;
};

}  // namespace hone::detail
