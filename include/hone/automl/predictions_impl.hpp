#pragma once

#include <string>

#include <hone/automl/predictions.hpp>
#include <hone/data/csv/cell.hpp>
#include <hone/report/csv.hpp>
#include <hone/support/config.hpp>
#include <hone/support/write_file.hpp>

namespace hone {

// -1 and a lone sign are labels that need no escaping as formulas.
HONE_INLINE std::string detail::csv_label(const std::string& text) {
  const bool plain =
      text.find_first_not_of("+-.0123456789") == std::string::npos && (text.size() == 1 || is_number(text));
  return plain ? text : csv_text(text);
}

HONE_INLINE void write_predictions(const Eigen::VectorXd& predicted, const Dataset& like, std::ostream& out) {
  out << detail::csv_label(like.target_name.empty() ? "prediction" : like.target_name) << '\n';
  for (const double value : detail::as_span(predicted)) {
    const bool named = value >= 0 && value < detail::to_double(like.class_names.size());
    out << (named ? detail::csv_label(like.class_names[detail::to_size(value)]) : fmt::format("{}", value)) << '\n';
  }
}

HONE_INLINE void write_predictions(const Eigen::VectorXd& predicted, const Dataset& like,
                                   const std::filesystem::path& path) {
  detail::write_file(path, [&](std::ostream& out) { write_predictions(predicted, like, out); });
}

}  // namespace hone
