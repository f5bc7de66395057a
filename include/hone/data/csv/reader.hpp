// Makes a Dataset of a table, by giving each column its role: feature, target, weights or groups.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <hone/data/csv/columns.hpp>
#include <hone/data/csv/records.hpp>
#include <hone/data/csv/table.hpp>
#include <hone/data/csv_options.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/names.hpp>
#include <hone/data/recode.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// Whether a category that an earlier data set lacks is read as missing, or gets a code after the known ones.
enum class Unseen { missing, kept };

// If `like` is not null, that data set dictates the columns and their codes.
class CsvReader {
 public:
  CsvReader(CsvRecords records, const CsvOptions& options, const Dataset* like, Unseen unseen)
      : options_(&options),
        like_(like),
        unseen_(unseen),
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
    CsvColumnReader(table_, *options_).read(columns);

    data.columns.reserve(feature_count);
    for (std::size_t i = 0; i < feature_count; ++i) data.columns.push_back(describe(i, std::move(columns[i])));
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

  std::vector<std::string> cells_of(const ColumnKey& key) const {
    const std::size_t column = table_.locate(key);
    std::vector<std::string> cells(table_.rows());
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = table_.cell(row, column);
    return cells;
  }

 private:
  static std::string_view known_name(const CsvOptions& options, const Dataset* like) {
    if (like != nullptr && !like->columns.empty()) return like->columns.front().name;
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

  ColumnInfo describe(std::size_t feature, CsvColumn column) const {
    ColumnInfo info = like_ != nullptr ? like_->columns[feature] : ColumnInfo{table_.name(column.index)};
    info.levels = std::move(column.levels);
    if (like_ != nullptr) return info;
    info.is_date = column.kind == ColumnKind::dates;
    info.day_first = column.day_first;
    if (options_->missing) {
      info.missing = *options_->missing;
      info.missing.emplace_back();  // a blank, which also keeps the list from being empty
    }
    return info;
  }

  CsvColumn as_found(std::size_t index) const {
    return {.index = index, .kind = forced_text_[index] ? ColumnKind::categories : ColumnKind::detected};
  }

  // A file that is read like another may be only for predicting on, unless the options name its target.
  CsvColumn target_column() const {
    CsvColumn column = like_ != nullptr ? with_levels(*target_, like_->class_names) : as_found(*target_);
    column.is_target = true;
    column.lenient = !options_->target;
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
      columns.back().accepts_new_levels = unseen_ == Unseen::kept;
      if (column.is_date) columns.back().kind = ColumnKind::dates;
      columns.back().day_first = column.day_first;
    }
    return columns;
  }

  void check_present(std::size_t column, const Eigen::VectorXd& values, std::string_view why) const {
    for (Eigen::Index row = 0; row < values.size(); ++row) {
      if (is_nan(values[row])) table_.reject(to_size(row), column, why);
    }
  }

  // Refuses two classes that differ only as typos do, and points at the rarer.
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
  Unseen unseen_;
  CsvTable table_;
  std::optional<std::size_t> target_;
  std::optional<std::size_t> weights_;
  std::optional<std::size_t> groups_;
  std::vector<bool> forced_text_;
};

}  // namespace hone::detail
