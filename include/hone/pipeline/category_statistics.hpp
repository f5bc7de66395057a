// Statistics of a categorical column that do not depend on which category has which code.
// With two categories, each equals its counterpart for a column of 0 and 1.
#pragma once

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

// The variance of a column. For more than two categories, it is half their Gini impurity: (1 - sum of p²) / 2.
double column_variance(const Dataset& data, Eigen::Index column);

// The share of the target's variance that lies between the categories (the correlation ratio), adjusted as R squared is
// for each category beyond two. Otherwise an identifier would explain everything. No cell may be missing.
double share_explained_by_categories(const Dataset& data, Eigen::Index column);

// The square of Cramér's V between the categories and the classes, less the bias of each category beyond two.
// No cell may be missing.
double association_with_classes(const Dataset& data, Eigen::Index column);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/pipeline/category_statistics_impl.hpp>
#endif
