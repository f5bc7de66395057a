// Finds the table among the records: the titles above it, its header and its width.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/csv/cell.hpp>
#include <hone/data/csv/records.hpp>
#include <hone/data/csv_options.hpp>
#include <hone/data/names.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

class CsvTable {
 public:
  // A record that holds `known_name` is the header.
  CsvTable(CsvRecords records, const CsvOptions& options, std::string_view known_name)
      : records_(std::move(records)), missing_(options.missing) {
    const std::size_t top = find_top(options, known_name);
    has_header_ = options.header ? *options.header : holds(top, known_name) || is_header(top, !known_name.empty());
    for (std::size_t record = top + has_header_; record < records_.size(); ++record) rows_.push_back(record);
    name_columns(top);
    check_widths(top);
    // A blank row is useless for training, but in a file to predict on it must keep its line in the output.
    if (!options.target && !options.weights && !options.groups) add_blank_rows(top);
    require(!rows_.empty(), "it has a header and no rows");
  }

  CsvTable(const CsvTable&) = delete;  // the index points into the names
  CsvTable& operator=(const CsvTable&) = delete;

  std::size_t rows() const { return rows_.size(); }
  std::size_t columns() const { return names_.size(); }
  char delimiter() const { return records_.delimiter(); }
  const std::string& name(std::size_t column) const { return names_[column]; }
  std::string_view cell(std::size_t row, std::size_t column) const { return records_.cell(rows_[row], column); }

  // True for a blank column, and for the unnamed first column in which R and pandas write row numbers.
  bool is_margin(std::size_t column) const { return margins_[column]; }

  bool is_missing(std::string_view text, bool among_numbers) const {
    if (!missing_) return is_usual_missing(text, among_numbers);
    return text.empty() || std::ranges::find(*missing_, text) != missing_->end();
  }

  bool has_own_missing() const { return missing_.has_value(); }

  template <class Predicate>
  void remove_rows_if(std::size_t column, Predicate unwanted) {
    std::erase_if(rows_, [&](std::size_t record) { return unwanted(records_.cell(record, column)); });
  }

  [[noreturn]] void reject(std::size_t row, std::size_t column, std::string_view why) const {
    fail("line {}, column {} ({}): {} {}", records_.line(rows_[row]), column + 1, excerpt(names_[column]),
         excerpt(cell(row, column)), why);
  }

  std::optional<std::size_t> find(std::string_view wanted) const {
    const auto match = index_->find(trim_blanks(wanted));
    if (!match) return std::nullopt;
    if (match->rival)
      fail("{} could mean column {} or column {}", excerpt(wanted), match->place + 1, *match->rival + 1);
    return match->place;
  }

  std::size_t locate(const ColumnKey& key) const {
    if (key.position) {
      const std::ptrdiff_t place = *key.position + (*key.position < 0 ? to_index(columns()) : 0);
      require(place >= 0 && place < to_index(columns()), "it has no column at position {}: it has {}, counted from 0",
              *key.position, columns());
      return to_size(place);
    }
    if (const auto found = find(key.name)) return *found;
    fail("it has no column named {}. {} {}", excerpt(key.name),
         columns() == 1 ? "Set `delimiter`, as only one column was found:"
         : has_header_  ? "Its columns are"
                        : "It has no header, so its columns are",
         excerpts(names_));
  }

 private:
  static constexpr std::size_t sampled_records = 50;

  std::size_t sample_end() const { return std::min(records_.size(), sampled_records); }

  bool holds(std::size_t record, std::string_view wanted) const {
    for (std::size_t column = 0; column < records_.width(record) && !wanted.empty(); ++column) {
      if (equal_loosely(records_.cell(record, column), trim_blanks(wanted))) return true;
    }
    return false;
  }

  std::size_t filled_cells(std::size_t record) const {
    std::size_t filled = 0;
    for (std::size_t column = 0; column < records_.width(record); ++column) {
      filled += !records_.cell(record, column).empty();
    }
    return filled;
  }

  // The first record of the table. Records above it are skipped only if they cannot be rows of it.
  std::size_t find_top(const CsvOptions& options, std::string_view known_name) const {
    std::vector<std::size_t> widths(sample_end());
    for (std::size_t record = 0; record < sample_end(); ++record) widths[record] = records_.used_width(record);
    std::ranges::sort(widths);
    const std::size_t usual_width = widths[widths.size() * 3 / 4];
    if (usual_width == 1) return 0;
    if (options.header.value_or(true)) {
      for (std::size_t record = 0; record < sample_end(); ++record) {
        if (records_.width(record) >= usual_width && filled_cells(record) > 1 && holds(record, known_name))
          return record;
      }
    }
    const auto is_title = [&](std::size_t record) {
      const std::string_view last = records_.cell(record, records_.used_width(record) - 1);
      if (records_.cell(record, 0).starts_with("# ")) return true;
      if (filled_cells(record) > 1 || is_number(last) || holds(record, known_name)) return false;
      return records_.width(record) < usual_width || (options.header.value_or(true) && has_names_below(record));
    };
    std::size_t top = 0;
    while (top + 1 < sample_end() && is_title(top)) ++top;
    return top;
  }

  // Whether a header follows: the next record with several cells has no number, while the last record has one.
  bool has_names_below(std::size_t record) const {
    while (record < sample_end() && filled_cells(record) == 1) ++record;
    return record < sample_end() && count_numbers(record) == 0 && count_numbers(records_.size() - 1) > 0;
  }

  std::size_t count_numbers(std::size_t record) const {
    std::size_t numbers = 0;
    for (std::size_t column = 0; column < records_.width(record); ++column) {
      numbers += is_number(records_.cell(record, column));
    }
    return numbers;
  }

  bool is_word_above_numbers(std::size_t top, std::size_t column) const {
    if (const auto text = records_.cell(top, column); is_number(text) || is_missing(text, true)) return false;
    bool any_number = false;
    for (std::size_t record = top + 1; record < sample_end(); ++record) {
      const std::string_view text = records_.cell(record, column);
      if (is_missing(text, true)) continue;
      if (!is_number(text)) return false;
      any_number = true;
    }
    return any_number;
  }

  bool is_header(std::size_t top, bool names_expected) const {
    bool word_above_numbers = false;
    bool counts_up = records_.width(top) > 2;  // as pandas names columns
    for (std::size_t column = 0; column < records_.width(top); ++column) {
      word_above_numbers |= is_word_above_numbers(top, column);
      counts_up &= records_.cell(top, column) == std::to_string(column);
    }
    const bool any_number = count_numbers(top) > 0;
    if (!any_number && (word_above_numbers || names_expected)) return true;
    require(any_number && !word_above_numbers && !counts_up,
            "line {} could be a header or a row of data: set `header` to true or false", records_.line(top));
    return false;
  }

  bool is_blank(std::size_t column) const {
    return std::ranges::all_of(rows_, [&](std::size_t record) { return records_.cell(record, column).empty(); });
  }

  void name_columns(std::size_t top) {
    const auto given = [&](std::size_t column) { return has_header_ ? records_.cell(top, column) : ""; };
    std::size_t width = records_.width(top);
    while (given(width - 1).empty() && is_blank(width - 1)) --width;
    bool leading = has_header_;
    for (std::size_t column = 0; column < width; ++column) {
      const bool unnamed = given(column).empty();
      const bool blank = unnamed && is_blank(column);
      margins_.push_back(blank || (unnamed && leading));
      leading &= blank;
      names_.push_back(unnamed ? fmt::format("column{}", column + 1) : std::string(given(column)));
    }
    index_.emplace(names_);
    for (const std::string& name : names_) {
      if (const auto [first, second] = *index_->find(name); second) {
        fail("line {}: columns {} and {} are both named {}", records_.line(top), first + 1, *second + 1, excerpt(name));
      }
    }
  }

  // A line of bare delimiters is a row of missing cells, and so is an empty line in a file of one column.
  void add_blank_rows(std::size_t top) {
    const std::size_t above = has_header_ ? records_.line(top) : top > 0 ? records_.line(top - 1) : 0;
    const std::size_t filled = rows_.size();
    for (std::size_t record = records_.size(); record < records_.size_with_blanks(); ++record) {
      if (records_.line(record) > above && (records_.blank_has_delimiter(record) || records_.width(top) == 1))
        rows_.push_back(record);
    }
    if (rows_.size() > filled) std::ranges::sort(rows_, {}, [&](std::size_t record) { return records_.line(record); });
  }

  void check_widths(std::size_t top) const {
    for (const std::size_t record : rows_) {
      const bool is_short = records_.width(record) < columns();
      if (!is_short && records_.used_width(record) <= columns()) continue;
      const std::size_t cells = is_short ? records_.width(record) : records_.used_width(record);
      fail("line {}, column {}: the row has {} cells, but line {} has {}. {}", records_.line(record),
           std::min(cells, columns()) + 1, cells, records_.line(top), columns(),
           is_short ? "Complete the row or remove it"
                    : "Quote cells that hold the delimiter, or set `skip_lines` to pass over a title");
    }
  }

  CsvRecords records_;
  std::optional<std::vector<std::string>> missing_;
  bool has_header_ = false;
  std::vector<std::size_t> rows_;
  std::vector<std::string> names_;
  std::optional<NameIndex> index_;
  std::vector<bool> margins_;
};

}  // namespace hone::detail
