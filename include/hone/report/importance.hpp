// What an analysis finds.
#pragma once

#include <string>

#include <hone/schema/value.hpp>

namespace hone {

// The share of the variation in the score that is due to one parameter.
struct Importance {
  std::string path;
  double share;
};

// The mean score with a parameter held at a value.
struct Dependence {
  Value at;
  double value;
};

}  // namespace hone
