#pragma once

#include <cstddef>
#include <iterator>
#include <vector>

#include <hone/report/columns.hpp>
#include <hone/report/csv.hpp>
#include <hone/support/config.hpp>
#include <hone/support/write_file.hpp>

namespace hone {
namespace detail {

HONE_INLINE std::string csv_text(std::string_view text) {
  const bool quoted = text.empty() || text.find_first_of("\",;\t\r\n") != std::string_view::npos;
  std::string field = quoted ? "\"" : "";
  bool at_start = true;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (at_start) {
      const std::size_t first = text.find_first_not_of(" \"", i);
      if (first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
        field += '\'';
    }
    if (text[i] == '"') field += '"';
    field += text[i];
    at_start = std::string_view(";\t\r\n").find(text[i]) != std::string_view::npos;
  }
  return quoted ? field + '"' : field;
}

}  // namespace detail

HONE_INLINE void write_csv(const Results& trials, std::ostream& out) {
  const std::vector<detail::Column> columns = detail::trial_columns(trials, true);
  std::string line;
  const auto flush = [&] {
    line.back() = '\n';
    out.write(line.data(), std::ssize(line));
    line.clear();
  };
  for (const detail::Column& column : columns) line += detail::csv_text(column.name) + ',';
  flush();
  for (std::size_t number = 0; number < trials.size(); ++number) {
    for (const detail::Column& column : columns) {
      if (const auto cell = column.cell(trials.history()[number]))
        line += cell->is_text() ? detail::csv_text(cell->text()) : cell->text();
      line += ',';
    }
    flush();
  }
}

HONE_INLINE void write_csv(const Results& trials, const std::filesystem::path& path) {
  detail::write_file(path, [&](std::ostream& out) { write_csv(trials, out); });
}

}  // namespace hone
