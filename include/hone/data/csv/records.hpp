// Cuts delimited text into records and cells, and finds the delimiter.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/csv/cell.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// The cells of a text, unquoted and trimmed. Records from 0 to size() have content. Blank records are numbered after
// them, up to size_with_blanks(), and have no cells.
class CsvRecords {
 public:
  static constexpr std::size_t max_bytes = std::numeric_limits<std::uint32_t>::max() - 1;

  CsvRecords(std::string text, char delimiter, std::size_t skipped_lines)
      : text_(std::move(text)), delimiter_(delimiter) {
    while (line_ <= skipped_lines && at_ < text_.size()) {
      if (!skip_line_end()) ++at_;
    }
    // The number of cells is extrapolated from the start of the text, so that their vector seldom has to grow.
    constexpr std::size_t sample_bytes = 1 << 16;
    constexpr double headroom = 1.125;
    const std::size_t start = at_;
    while (at_ < std::min(text_.size(), start + sample_bytes)) read_record();
    if (at_ < text_.size()) {
      const double samples_left = to_double(text_.size() - at_) / to_double(at_ - start);
      cells_.reserve(to_size(to_double(cells_.size()) * (1 + samples_left) * headroom));
    }
    prefer_huge_pages(cells_.data(), cells_.capacity() * sizeof(Extent));
    while (at_ < text_.size()) read_record();
    lines_.insert(lines_.end(), blank_lines_.begin(), blank_lines_.end());
    starts_.resize(lines_.size() + 1, cells_.size());
  }

  std::size_t size() const { return lines_.size() - blank_lines_.size(); }
  std::size_t size_with_blanks() const { return lines_.size(); }
  bool blank_has_delimiter(std::size_t record) const { return delimited_blanks_[record - size()]; }
  char delimiter() const { return delimiter_; }
  std::size_t line(std::size_t record) const { return lines_[record]; }
  std::size_t width(std::size_t record) const { return starts_[record + 1] - starts_[record]; }

  // Blank past the end of the record.
  std::string_view cell(std::size_t record, std::size_t column) const {
    if (column >= width(record)) return {};
    const Extent extent = cells_[starts_[record] + column];
    return {text_.data() + extent.start, extent.size};
  }

  // The width without the blank cells at the end.
  std::size_t used_width(std::size_t record) const {
    std::size_t used = width(record);
    while (cell(record, used - 1).empty()) --used;
    return used;
  }

  // The first quoting error, if any. It is not thrown here, since it may only mean that the delimiter is wrong.
  const std::string& fault() const { return fault_; }

 private:
  struct Extent {
    std::uint32_t start;
    std::uint32_t size;
  };

  // read_records refuses NUL bytes, so the only one is the terminator of the string.
  bool ends_cell(char c) const {
    return c == delimiter_ || (static_cast<unsigned char>(c) <= '\r' && (c == '\n' || c == '\r' || c == '\0'));
  }

  bool skip_line_end() {
    const std::size_t before = at_;
    while (text_[at_] == '\r' && text_[at_ + 1] == '\r' && text_[at_ + 2] == '\n') ++at_;  // CRLF converted twice
    if (text_[at_] == '\r') ++at_;
    if (text_[at_] == '\n') ++at_;
    line_ += at_ > before;
    return at_ > before;
  }

  void skip_padding() {
    while ((text_[at_] == ' ' || text_[at_] == '\t') && text_[at_] != delimiter_) ++at_;
  }

  void read_record() {
    const std::size_t first_line = line_;
    bool blank = true;
    for (bool more = true; more;) {
      skip_padding();
      const std::string_view content = trim_blanks(text_[at_] == '"' ? read_quoted() : read_bare());
      cells_.push_back(
          {static_cast<std::uint32_t>(content.data() - text_.data()), static_cast<std::uint32_t>(content.size())});
      blank &= content.empty();
      more = at_ < text_.size() && text_[at_] == delimiter_;
      at_ += more;
    }
    skip_line_end();
    if (blank) {
      blank_lines_.push_back(first_line);
      delimited_blanks_.push_back(cells_.size() - starts_.back() > 1);
      return cells_.resize(starts_.back());
    }
    starts_.push_back(cells_.size());
    lines_.push_back(first_line);
  }

  std::string_view read_bare() {
    const char* const start = &text_[at_];
    std::size_t size = 0;
    while (!ends_cell(start[size])) ++size;
    at_ += size;
    return {start, size};
  }

  // Unescapes in place, as the content is never longer than its spelling.
  std::string_view read_quoted() {
    const std::size_t first_line = line_;
    const std::size_t start = ++at_;
    std::size_t end = start;
    while (at_ < text_.size() && (text_[at_] != '"' || text_[at_ + 1] == '"')) {
      if (skip_line_end()) {
        text_[end++] = '\n';
      } else {
        at_ += text_[at_] == '"';
        text_[end++] = text_[at_++];
      }
    }
    if (at_ == text_.size()) {
      note_fault(first_line, "a quote is opened and never closed");
    } else {
      ++at_;
      skip_padding();
      if (!read_bare().empty())
        note_fault(first_line, "text follows a closing quote; write a quote inside quotes twice");
    }
    return {text_.data() + start, end - start};
  }

  void note_fault(std::size_t where, std::string_view what) {
    if (fault_.empty()) fault_ = fmt::format("line {}, column {}: {}", where, cells_.size() - starts_.back() + 1, what);
  }

  std::string text_;
  char delimiter_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::vector<Extent> cells_;
  std::vector<std::size_t> starts_{0};
  std::vector<std::size_t> lines_;
  std::vector<std::size_t> blank_lines_;
  std::vector<bool> delimited_blanks_;
  std::string fault_;
};

// The delimiter under which most of the first records have the same width. A comma loses ties, since numbers hold it.
inline char find_delimiter(std::string_view text, std::size_t skipped_lines) {
  constexpr std::size_t sample_bytes = 1 << 20;
  constexpr std::size_t sample_lines = 200;
  constexpr double quoting_penalty = 0.75;
  std::size_t end = 0;
  for (std::size_t lines = 0; end < std::min(text.size(), sample_bytes) && lines < skipped_lines + sample_lines;
       ++end) {
    lines += text[end] == '\n';
  }
  char best = ',';
  double best_share = 0;
  for (const char delimiter : {'\t', ';', '|', ','}) {
    const CsvRecords records(std::string(text.substr(0, end)), delimiter, skipped_lines);
    std::map<std::size_t, double> counts;
    double cut = 0;
    double agreeing = 0;
    for (std::size_t record = 0; record < records.size(); ++record) {
      if (records.width(record) == 1) continue;
      ++cut;
      agreeing = std::max(agreeing, ++counts[records.width(record)]);
    }
    // Cutting a record at all counts too, so that a ragged file is reported in terms of its real delimiter.
    const double share =
        (cut + agreeing) / to_double(records.size() + 1) * (records.fault().empty() ? 1 : quoting_penalty);
    if (share > best_share) {
      best = delimiter;
      best_share = share;
    }
  }
  return best;
}

inline CsvRecords read_records(std::string text, std::optional<char> delimiter, std::size_t skipped_lines) {
  require(text.find('\0') == std::string::npos,
          "it holds NUL bytes, as UTF-16 text and workbooks do: save it as CSV in UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.starts_with("sep=") && text.find_first_of("\r\n") == 5) {  // Excel's way to name the delimiter
    delimiter = delimiter.value_or(text[4]);
    skipped_lines = std::max<std::size_t>(skipped_lines, 1);
  }
  const char chosen = delimiter ? *delimiter : find_delimiter(text, skipped_lines);
  CsvRecords records(std::move(text), chosen, skipped_lines);
  require(records.fault().empty(), "{}", records.fault());
  require(records.size() > 0, "it is empty");
  return records;
}

}  // namespace hone::detail
