// What cross-validating one candidate has found.
#pragma once

#include <string>
#include <vector>

namespace hone {

// One metric over the folds.
struct Scores {
  std::string metric{};
  double mean = 0;       // or the one score of the pooled predictions
  double deviation = 0;  // of the folds as a population, as in scikit-learn; 0 if pooled
  std::vector<double> folds{};

  bool pooled() const { return folds.empty(); }

  friend bool operator==(const Scores&, const Scores&) = default;
};

struct Validation {
  double score = 0;             // the first metric's mean on the test rows
  std::vector<Scores> test{};   // for each metric
  std::vector<Scores> train{};  // likewise, if asked for
  std::vector<double> fit_seconds{};
  std::vector<double> score_seconds{};
  std::vector<std::string> warnings{};

  friend bool operator==(const Validation&, const Validation&) = default;
};

}  // namespace hone
