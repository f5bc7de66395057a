// Principal component analysis.
#pragma once

#include <optional>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Principal components. Those without variance are never kept, unless there are no others.
struct Pca {
  static constexpr bool takes_categories = false;

  std::optional<int> components{};  // at most this many
  double variance = 1;              // and no more than explain this share of it
  bool whiten = false;              // scales each component to variance 1

  struct Model {
    Eigen::RowVectorXd means{};
    Eigen::MatrixXd directions{};  // a column for each component, whose largest entry is positive
    Eigen::VectorXd variances{};   // descending
    Eigen::VectorXd scales{};      // the standard deviations if whitened, and otherwise 1

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& scores) const;
    Columns columns(const Columns& input) const;
  };

  HONE_ON_USE Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/pca_impl.hpp>
#endif
