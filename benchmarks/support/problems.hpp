// Problems on which to compare searchers. None of them was used in choosing Auto's present constants.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include <hone/data.hpp>
#include <hone/models.hpp>
#include <hone/models/xgboost.hpp>
#include <hone/space.hpp>
#include <hone/validation.hpp>

namespace bench {

// 'r' is a real from 0 to 1, 'i' an integer from 0 to `last`, and 'c' a choice of those.
struct Axis {
  char kind = 'r';
  int last = 1;
};

using Position = std::vector<double>;

struct Problem {
  std::vector<Axis> axes;
  std::function<std::vector<double>(const Position&)> losses;  // NaN is a failure
  std::optional<double> optimum{};                             // of one objective, where it is known
};

// Its parameters are named 0, 1...
inline hone::Space<hone::Params> space_of(const Problem& problem) {
  hone::Space<hone::Params> space;
  for (std::size_t d = 0; d < problem.axes.size(); ++d) {
    const auto [kind, last] = problem.axes[d];
    const std::string name = std::to_string(d);
    std::vector<int> options;
    for (int option = 0; option <= last; ++option) options.push_back(option);
    space.add(kind == 'r'   ? hone::param(name, hone::Real{0, 1})
              : kind == 'i' ? hone::param(name, hone::Int{0, last})
                            : hone::param(name, hone::Choice{options}));
  }
  return space;
}

inline Position position_of(const hone::Params& params) {
  Position x;
  for (const auto& [path, value] : params.values()) x.push_back(*value.as<double>());
  return x;
}

inline double between(double low, double high, double unit) { return low + (high - low) * unit; }
inline double power_of_ten(double low, double high, double unit) { return std::pow(10, between(low, high, unit)); }

template <class Make, class Metric>
Problem live(std::vector<Axis> axes, const std::string& file, Metric metric, Make make) {
  return {std::move(axes), [=, data = hone::read_csv(HONE_DATA_DIR "/" + file, {.target = -1})](const Position& x) {
            const double score = hone::cross_validate(make(x), data, hone::KFold{.folds = 3}, metric).score;
            return std::vector{metric.direction == hone::Direction::minimize ? score : -score};
          }};
}

// A function of `used` of the reals, lowest at 0 at a place that the seed draws anywhere in the cube.
inline Problem shifted(std::size_t dimensions, std::size_t used, std::uint64_t seed,
                       const std::function<double(const Position&)>& of_offsets) {
  hone::Rng rng(~seed);
  Position centre(used);
  for (double& each : centre) each = rng.uniform();
  return {std::vector<Axis>(dimensions),
          [=](const Position& x) {
            Position offsets(used);
            for (std::size_t d = 0; d < used; ++d) offsets[d] = x[d * (dimensions / used)] - centre[d];
            return std::vector{of_offsets(offsets)};
          },
          0};
}

inline double levy(const Position& z) {
  constexpr double pi = std::numbers::pi;
  double sum = std::pow(std::sin(pi * 2.5 * z[0]), 2);
  for (const double each : z) sum += std::pow(2.5 * each, 2) * (1 + 10 * std::pow(std::sin(pi * 2.5 * each + 1), 2));
  return sum;
}

inline double rastrigin(const Position& z) {
  double sum = 0;
  for (const double each : z) sum += std::pow(5 * each, 2) + 10 * (1 - std::cos(2 * std::numbers::pi * 5 * each));
  return sum;
}

// Schwefel's problem 1.2: a narrow valley that runs across the axes.
inline double valley(const Position& z) {
  double sum = 0;
  double partial = 0;
  for (const double each : z) sum += std::pow(partial += each, 2);
  return sum;
}

inline double griewank(const Position& z) {
  double sum = 1;
  double product = 1;
  for (std::size_t d = 0; d < z.size(); ++d) {
    sum += std::pow(100 * z[d], 2) / 4000;
    product *= std::cos(100 * z[d] / std::sqrt(static_cast<double>(d + 1)));
  }
  return sum - product;
}

// Trials fail in the third of the space that is lowest, or else highest, in the first real. The optimum is not there.
inline Problem failing(std::uint64_t seed) {
  const bool optimum_is_low = hone::Rng(~seed).uniform() < 0.5;
  Problem problem = shifted(5, 5, seed, valley);
  problem.losses = [=, losses = problem.losses](const Position& x) {
    return (optimum_is_low ? x[0] > 2.0 / 3 : x[0] < 1.0 / 3) ? std::vector{hone::not_a_number} : losses(x);
  };
  return problem;
}

inline Problem two_objectives(std::uint64_t seed) {
  return {std::vector<Axis>(5), [a = shifted(5, 5, seed, valley), b = shifted(5, 5, seed + 1000, levy)](
                                    const Position& x) { return std::vector{a.losses(x)[0], b.losses(x)[0]}; }};
}

inline Problem problem_named(const std::string& name, std::uint64_t seed) {
  if (name == "svm") {
    return live({{}, {}, {}}, "diabetes.csv", hone::RootMeanSquaredError{}, [](const Position& x) {
      return hone::Svr{
          .c = power_of_ten(-1, 3.5, x[0]), .epsilon = power_of_ten(-1, 2, x[1]), .gamma = power_of_ten(-7, 0, x[2])};
    });
  }
  if (name == "forest") {
    return live({{'i', 11}, {'i', 29}, {'i', 28}, {'c', 1}}, "breast_cancer.csv", hone::LogLoss{},
                [](const Position& x) {
                  hone::RandomForestClassifier forest{.trees = 10};
                  forest.max_depth = 1 + static_cast<int>(x[0]);
                  forest.max_features = 1 + static_cast<int>(x[1]);
                  forest.min_samples_leaf = 1 + static_cast<int>(x[2]);
                  forest.bootstrap = x[3] == 1;
                  return forest;
                });
  }
  if (name == "xgboost") {
    return live({{}, {'i', 5}, {}, {}, {}, {}}, "diabetes.csv", hone::RootMeanSquaredError{}, [](const Position& x) {
      hone::XgboostRegressor booster{.rounds = 20};
      booster.eta = power_of_ten(-2, 0, x[0]);
      booster.max_depth = 1 + static_cast<int>(x[1]);
      booster.subsample = between(0.2, 1, x[2]);
      booster.colsample_bytree = between(0.2, 1, x[3]);
      booster.min_child_weight = power_of_ten(0, 2, x[4]);
      booster.lambda = power_of_ten(-2, 3, x[5]);
      return booster;
    });
  }
  if (name == "levy") return shifted(5, 5, seed, levy);
  if (name == "valley") return shifted(6, 6, seed, valley);
  if (name == "griewank") return shifted(4, 4, seed, griewank);
  if (name == "rastrigin") return shifted(8, 8, seed, rastrigin);
  if (name == "4 of 30") return shifted(30, 4, seed, valley);
  if (name == "4 of 100") return shifted(100, 4, seed, valley);
  if (name == "failing") return failing(seed);
  if (name == "two objectives") return two_objectives(seed);
  throw hone::Error("there is no problem " + name);
}

}  // namespace bench
