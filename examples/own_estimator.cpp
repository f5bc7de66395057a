// Tunes an estimator of your own, by a metric of your own. Neither has a base class.
#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <fmt/format.h>

#include <hone/hone.hpp>

// The settings are public fields, and a const fit returns something with predict.
struct RidgeRegression {
  double penalty = 1;

  struct Model {
    Eigen::VectorXd slopes;
    double intercept;

    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return (x * slopes).array() + intercept; }
  };

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    const Eigen::RowVectorXd centre = x.colwise().mean();
    const Eigen::MatrixXd centred = x.rowwise() - centre;
    Eigen::MatrixXd scatter = centred.transpose() * centred;
    scatter.diagonal() *= 1 + penalty;  // in proportion to each column's variance, so that units do not matter
    const Eigen::VectorXd slopes = scatter.ldlt().solve(centred.transpose() * y);
    return {slopes, y.mean() - centre.dot(slopes)};
  }
};

int main() {
  const hone::Dataset diabetes = hone::read_csv(HONE_DATA_DIR "/diabetes.csv", {.target = "progression"});
  const hone::CustomMetric worst_error{"worst_error", hone::Direction::minimize, [](const hone::Predictions& p) {
                                         return (p.predicted - p.truth).cwiseAbs().maxCoeff();
                                       }};
  const hone::Space space{hone::param("penalty", &RidgeRegression::penalty, hone::Real{1e-5, 10.0}.log())};
  const auto search = hone::tune(space, diabetes, hone::Tpe{}, hone::KFold{.shuffle = false},
                                 hone::Metrics{hone::R2{}, worst_error}, {.max_trials = 40});

  fmt::print("Best penalty: {:.2g}\n", search.best_params().penalty);
  for (const hone::Scores& scores : search.validation(search.best_index()).test) {
    fmt::print("{}: {:.3f} +/- {:.3f}\n", scores.metric, scores.mean, scores.deviation);
  }
}
