#pragma once

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <system_error>

#include <hone/data/csv.hpp>
#include <hone/data/csv/reader.hpp>
#include <hone/data/csv/records.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

inline void check_csv_size(std::uintmax_t bytes, const CsvOptions& options) {
  require(bytes <= options.max_bytes, "it is larger than max_bytes, which is {}", options.max_bytes);
  require(bytes <= CsvRecords::max_bytes, "it is larger than {} bytes, the most that can be read",
          CsvRecords::max_bytes);
}

// Reads in pieces, as a pipe has no size to ask for.
inline std::string load_csv_text(const std::filesystem::path& path, const CsvOptions& options) {
  const auto close = [](std::FILE* opened) { std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.string().c_str(), "rb"), close);
  if (!file) fail("it cannot be opened: {}", std::generic_category().message(errno));
  std::string text;
  std::error_code has_no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(path, has_no_size); !has_no_size) {
    check_csv_size(size, options);
    text.reserve(size);
    prefer_huge_pages(text.data(), size);
  }
  for (std::array<char, 1 << 14> piece; std::feof(file.get()) == 0;) {
    const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get());
    if (std::ferror(file.get()) != 0) fail("it cannot be read: {}", std::generic_category().message(errno));
    check_csv_size(text.size() + count, options);
    text.append(piece.data(), count);
  }
  return text;
}

inline RowsToPredict read_csv_from(std::string_view source, const std::function<std::string()>& load,
                                   CsvOptions options, const Dataset* like, Unseen unseen = Unseen::missing,
                                   const std::vector<std::string>& keep = {}) {
  const char decimal = options.decimal.value_or('.');
  require(decimal == '.' || decimal == ',', "decimal is '{}', but must be '.' or ','", decimal);
  require(std::string_view("\"\r\n").find(options.delimiter.value_or(',')) == std::string_view::npos,
          "delimiter cannot be a quote or a line break");
  const bool has_names = like != nullptr && !like->columns.empty();
  require(like == nullptr || has_names || unseen == Unseen::kept,
          "the data set to read a file like has no column names");
  if (has_names && !options.missing && !like->columns.front().missing.empty())
    options.missing = like->columns.front().missing;
  try {
    const CsvReader reader(read_records(load(), options.delimiter, options.skip_lines), options, like, unseen);
    RowsToPredict rows{reader.read()};
    for (const std::string& name : keep) rows.kept.push_back(reader.cells_of(name));
    return rows;
  } catch (const Error& error) {
    fail("{}: {}", source, error.what());
  }
}

inline Dataset read_csv_text(std::string_view text, const CsvOptions& options, const Dataset* like) {
  const auto load = [&] {
    check_csv_size(text.size(), options);
    return std::string(text);
  };
  return read_csv_from("CSV text", load, options, like).data;
}

inline Dataset read_csv_file(const std::filesystem::path& path, const CsvOptions& options, const Dataset* like) {
  return read_csv_from(path.string(), [&] { return load_csv_text(path, options); }, options, like).data;
}

HONE_INLINE RowsToPredict read_csv_with_unseen(const Dataset& first, const std::filesystem::path& path,
                                               const CsvOptions& options, const std::vector<std::string>& keep) {
  return read_csv_from(
      path.string(), [&] { return load_csv_text(path, options); }, options, &first, Unseen::kept, keep);
}

}  // namespace detail

HONE_INLINE Dataset read_csv(const std::filesystem::path& path, const CsvOptions& options) {
  return detail::read_csv_file(path, options, nullptr);
}

HONE_INLINE Dataset read_csv_like(const Dataset& first, const std::filesystem::path& path, const CsvOptions& options) {
  return detail::read_csv_file(path, options, &first);
}

HONE_INLINE Dataset parse_csv(std::string_view text, const CsvOptions& options) {
  return detail::read_csv_text(text, options, nullptr);
}

HONE_INLINE Dataset parse_csv_like(const Dataset& first, std::string_view text, const CsvOptions& options) {
  return detail::read_csv_text(text, options, &first);
}

}  // namespace hone
