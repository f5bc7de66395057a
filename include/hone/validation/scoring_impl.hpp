#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/names.hpp>
#include <hone/data/partition.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/scorer.hpp>
#include <hone/validation/scoring.hpp>

namespace hone::detail {

// A file's blank rows are kept for prediction, but hold nothing to score. Empty if the data has no target.
inline Rows rows_that_are_not_blank(const Dataset& data) {
  if (data.y.size() != data.rows()) return {};
  const auto is_blank = [&](Eigen::Index row) {
    bool blank = is_nan(data.y[row]);
    for (Eigen::Index column = 0; blank && column < data.x.cols(); ++column) blank = is_nan(data.x(row, column));
    return blank;
  };
  return split_where(data.rows(), is_blank).train;
}

// For data that has the codes of `layout`.
inline double score_as_coded(const void* model, const Scorer& scorer, const Dataset& data, const Dataset& layout,
                             const std::vector<double>& seen) {
  check_targets(data.rows(), data.y, data.weights);
  if (const std::size_t known = layout.class_names.size();
      known > 0 && std::ranges::min(as_span(data.y)) >= to_double(known)) {
    fail("no row has a class that was seen in training: those are {}, and the data has {}",
         excerpts(layout.class_names), excerpts(std::span(data.class_names).subspan(known)));
  }
  std::vector<double> classes;
  if (scorer.needs_classes()) std::ranges::set_union(seen, classes_of(as_span(data.y)), std::back_inserter(classes));
  const Predictions predictions =
      scorer.predictor().predict(model, data, row_range(0, data.rows()), seen.empty() ? classes : seen, classes);
  return apply_metric(scorer.metrics().front(), model, data, predictions);
}

HONE_INLINE double score_model(const void* model, const ModelType& type, const std::vector<AnyMetric>& metrics,
                               const Dataset& data, const Dataset& layout, const std::vector<double>& seen) {
  if (const Rows filled = rows_that_are_not_blank(data); !filled.empty() && std::ssize(filled) < data.rows())
    return score_model(model, type, metrics, data.subset(filled), layout, seen);
  const Scorer scorer(type, metrics);
  const bool as_trained =
      has_columns_of(layout, data) && (layout.class_names == data.class_names || !describes_target(layout));
  return as_trained ? score_as_coded(model, scorer, data, layout, seen)
                    : score_as_coded(model, scorer, recode_like(layout, data), layout, seen);
}

}  // namespace hone::detail
