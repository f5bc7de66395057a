// Steps that change each cell and keep the shape. Missing cells stay missing, and categorical columns as they are.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// (x - centre) / scale, column by column.
struct Scaling {
  std::vector<double> centres{};
  std::vector<double> scales{};

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& x) const;
  static Columns columns(const Columns& input);
};

// To mean 0 and standard deviation 1.
struct StandardScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  static Model fit(const Dataset& data);
  CppText cpp() const;
};

// To the range from 0 to 1.
struct MinMaxScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  static Model fit(const Dataset& data);
  CppText cpp() const;
};

// To a largest magnitude of 1, so that 0 stays 0.
struct MaxAbsScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  static Model fit(const Dataset& data);
  CppText cpp() const;
};

// To median 0 and an interquartile range of 1.
struct RobustScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  static Model fit(const Dataset& data);
  CppText cpp() const;
};

enum class Norm { l1, l2, max };

constexpr std::string_view to_string(Norm norm) { return std::array{"l1", "l2", "max"}[detail::to_size(norm)]; }
CppText to_cpp(Norm norm);

// Gives the numbers of each row a norm of 1, unless they are all 0.
struct Normalizer {
  static constexpr bool keeps_categories = true;

  Norm norm = Norm::l2;

  struct Model {
    Norm norm;
    std::vector<bool> categorical{};

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    static Columns columns(const Columns& input);
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

// 1 above the threshold, and otherwise 0.
struct Binarizer {
  static constexpr bool keeps_categories = true;

  double threshold = 0;

  struct Model {
    double threshold;
    std::vector<bool> categorical{};

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    static Columns columns(const Columns& input);
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/scalers_impl.hpp>
#endif
