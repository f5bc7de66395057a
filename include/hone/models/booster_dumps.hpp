// Fitted models of XGBoost and LightGBM as plain data, which can be converted without those libraries.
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

struct LightgbmDump {
  std::string text;  // LightGBM's own format, with the rounds that are in use
  Eigen::Index columns;
  std::vector<double> classes;
};

}  // namespace hone::detail
