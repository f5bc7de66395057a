// A fitted XGBoost model as plain data, which can be converted without the library.
#pragma once

#include <string>
#include <vector>

#include <hone/support/eigen.hpp>

namespace hone::detail {

struct XgboostDump {
  std::string ubjson;  // XGBoost's own binary format
  int rounds;          // that are in use
  Eigen::Index columns;
  std::vector<double> classes;
  Eigen::MatrixXd margins_of_zeros;  // its outputs before the link, for a row of zeros
};

}  // namespace hone::detail
