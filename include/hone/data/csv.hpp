// Reads delimited UTF-8 text as people save it. What could be read in two ways is an error with its line and column.
#pragma once

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/csv/columns.hpp>
#include <hone/data/csv/options.hpp>
#include <hone/data/csv/records.hpp>
#include <hone/data/csv/table.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/recode.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// Gives each column of a table its role in a Dataset. With `like`, that data set dictates columns and codes.
template <class = OnUse>
class CsvReader {
 public:
  CsvReader(CsvRecords records, const CsvOptions& options, const Dataset* like)
      : options_(&options),
        like_(like),
        table_(std::move(records), options, known_name(options, like)),
        target_(find_target()),
        weights_(locate(options.weights)),
        groups_(locate(options.groups)),
        forced_text_(table_.columns()) {
    for (const ColumnKey& key : options.categorical) forced_text_[table_.locate(key)] = true;
    if (target_ && options.skip_unlabelled) drop_unlabelled_rows();
  }

  Dataset read() const {
    std::vector<CsvColumn> columns = like_ != nullptr ? features_like(*like_) : features();
    const std::size_t feature_count = columns.size();
    Dataset data{.x = uninitialised(to_index(table_.rows()), to_index(feature_count))};
    for (std::size_t i = 0; i < feature_count; ++i) columns[i].values = {&data.x(0, to_index(i)), table_.rows()};
    const auto add = [&](CsvColumn column, Eigen::VectorXd& values) {
      values.resize(data.rows());
      column.values = {values.data(), table_.rows()};
      columns.push_back(std::move(column));
    };
    Eigen::VectorXd groups;
    if (target_) add(target_column(), data.y);
    if (weights_) add({.index = *weights_, .kind = ColumnKind::numbers}, data.weights);
    if (groups_) add({.index = *groups_, .kind = ColumnKind::categories}, groups);
    CsvColumnReader(table_, options_->decimal).read(columns);

    data.columns.reserve(feature_count);
    for (std::size_t i = 0; i < feature_count; ++i) {
      data.columns.push_back(like_ != nullptr
                                 ? like_->columns[i]
                                 : ColumnInfo{table_.name(columns[i].index), std::move(columns[i].levels)});
    }
    if (target_) {
      data.target_name = table_.name(*target_);
      data.class_names = std::move(columns[feature_count].levels);
      finish_target(data);
    } else if (like_ != nullptr) {
      data.target_name = like_->target_name;
      data.class_names = like_->class_names;
    }
    if (weights_) check_present(*weights_, data.weights, "is missing, and every row needs a weight");
    if (groups_) check_present(*groups_, groups, "is missing, and every row needs a group");
    for (const double code : as_span(groups)) data.groups.push_back(static_cast<std::int64_t>(code));
    return data;
  }

 private:
  static std::string_view known_name(const CsvOptions& options, const Dataset* like) {
    if (like != nullptr) return like->columns.front().name;
    if (options.target) return options.target->name;
    return {};
  }

  std::optional<std::size_t> locate(const std::optional<ColumnKey>& key) const {
    return key ? std::optional(table_.locate(*key)) : std::nullopt;
  }

  // A file to predict on may lack the target, or leave it blank.
  std::optional<std::size_t> find_target() const {
    if (options_->target || like_ == nullptr) return locate(options_->target);
    const std::optional<std::size_t> column = table_.find(like_->target_name);
    for (std::size_t row = 0; column && row < table_.rows(); ++row) {
      if (!table_.is_missing(table_.cell(row, *column), like_->class_names.empty())) return column;
    }
    return std::nullopt;
  }

  void drop_unlabelled_rows() {
    bool among_numbers = false;
    for (std::size_t row = 0; row < table_.rows() && !among_numbers; ++row) {
      among_numbers = !forced_text_[*target_] && is_number(table_.cell(row, *target_));
    }
    table_.remove_rows_if(*target_, [&](std::string_view text) { return table_.is_missing(text, among_numbers); });
    require(table_.rows() > 0, "no row has a target");
  }

  CsvColumn as_found(std::size_t index) const {
    return {.index = index, .kind = forced_text_[index] ? ColumnKind::categories : ColumnKind::detected};
  }

  // A file that is read like another may be only for predicting on, unless the options name its target.
  CsvColumn target_column() const {
    CsvColumn column = like_ != nullptr ? with_levels(*target_, like_->class_names) : as_found(*target_);
    column.is_target = true;
    column.forgiving = !options_->target;
    return column;
  }

  void finish_target(Dataset& data) const {
    if (options_->target) {
      check_present(*target_, data.y,
                    "is missing, and every row needs a target: set `skip_unlabelled` to drop such rows");
    }
    if (forced_text_[*target_] || data.class_names.empty()) return;
    if (like_ != nullptr) recode_classes(like_->class_names, data);
    if (options_->target) check_spellings(data);
  }

  static CsvColumn with_levels(std::size_t index, const std::vector<std::string>& levels) {
    return {.index = index, .kind = levels.empty() ? ColumnKind::numbers : ColumnKind::categories, .levels = levels};
  }

  std::vector<CsvColumn> features() const {
    std::vector<bool> taken(table_.columns());
    for (const auto& role : {target_, weights_, groups_}) {
      if (!role) continue;
      require(!taken[*role], "column {} can be only one of target, weights and groups", excerpt(table_.name(*role)));
      taken[*role] = true;
    }
    for (const ColumnKey& key : options_->drop) taken[table_.locate(key)] = true;
    std::vector<CsvColumn> columns;
    for (std::size_t index = 0; index < table_.columns(); ++index) {
      if (!taken[index] && !table_.is_margin(index)) columns.push_back(as_found(index));
    }
    return columns;
  }

  std::vector<CsvColumn> features_like(const Dataset& first) const {
    std::vector<CsvColumn> columns;
    for (const ColumnInfo& column : first.columns) {
      columns.push_back(with_levels(table_.locate(column.name), column.levels));
      columns.back().accepts_new_levels = false;
    }
    return columns;
  }

  void check_present(std::size_t column, const Eigen::VectorXd& values, std::string_view why) const {
    for (Eigen::Index row = 0; row < values.size(); ++row) {
      if (is_nan(values[row])) table_.reject(to_size(row), column, why);
    }
  }

  void check_spellings(const Dataset& data) const {
    const std::size_t known = like_ != nullptr ? like_->class_names.size() : 0;
    std::unordered_map<std::string, std::size_t> codes;
    for (std::size_t code = 0; code < data.class_names.size(); ++code) {
      const auto [first, is_new] = codes.emplace(loose_class_name(data.class_names[code]), code);
      if (is_new || code < known) continue;
      const auto labels = as_span(data.y);
      const auto rows_of = [&](std::size_t of) { return std::ranges::count(labels, to_double(of)); };
      std::size_t odd = code;
      std::size_t usual = first->second;
      if (usual >= known && rows_of(usual) < rows_of(odd)) std::swap(odd, usual);
      table_.reject(to_size(std::ranges::find(labels, to_double(odd)) - labels.begin()), *target_,
                    fmt::format("is nearly the class {}. Spell them alike, or list the column in `categorical`",
                                excerpt(data.class_names[usual])));
    }
  }

  const CsvOptions* options_;
  const Dataset* like_;
  CsvTable table_;
  std::optional<std::size_t> target_;
  std::optional<std::size_t> weights_;
  std::optional<std::size_t> groups_;
  std::vector<bool> forced_text_;
};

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

template <class Load>
Dataset read_csv_from(std::string_view source, Load load, const CsvOptions& options, const Dataset* like) {
  const char decimal = options.decimal.value_or('.');
  require(decimal == '.' || decimal == ',', "decimal is '{}', but must be '.' or ','", decimal);
  require(std::string_view("\"\r\n").find(options.delimiter.value_or(',')) == std::string_view::npos,
          "delimiter cannot be a quote or a line break");
  require(like == nullptr || !like->columns.empty(), "the data set to read a file like has no column names");
  try {
    return CsvReader(read_records(load(), options.delimiter, options.skip_lines), options, like).read();
  } catch (const Error& error) {
    fail("{}: {}", source, error.what());
  }
}

template <class = OnUse>
Dataset parse_csv(std::string_view text, const CsvOptions& options, const Dataset* like) {
  const auto load = [&] {
    check_csv_size(text.size(), options);
    return std::string(text);
  };
  return read_csv_from("CSV text", load, options, like);
}

template <class = OnUse>
Dataset read_csv(const std::filesystem::path& path, const CsvOptions& options, const Dataset* like) {
  return read_csv_from(path.string(), [&] { return load_csv_text(path, options); }, options, like);
}

}  // namespace detail

// Text columns become codes 0, 1, 2... in sorted order of their levels. So do the names of classes.
template <class = OnUse>
Dataset read_csv(const std::filesystem::path& path, const CsvOptions& options = {}) {
  return detail::read_csv(path, options, nullptr);
}

// Reads the columns of `first` by name, with the same codes. An unseen category is missing. Every row is kept, and
// its target may be absent or unreadable, unless the options name the target.
template <class = OnUse>
Dataset read_csv_like(const Dataset& first, const std::filesystem::path& path, const CsvOptions& options = {}) {
  return detail::read_csv(path, options, &first);
}

// The same two for text in memory.
template <class = OnUse>
Dataset parse_csv(std::string_view text, const CsvOptions& options = {}) {
  return detail::parse_csv(text, options, nullptr);
}

template <class = OnUse>
Dataset parse_csv_like(const Dataset& first, std::string_view text, const CsvOptions& options = {}) {
  return detail::parse_csv(text, options, &first);
}

}  // namespace hone
