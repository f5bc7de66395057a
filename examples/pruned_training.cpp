// Tunes a training loop of your own, and lets a pruner stop the runs that are going nowhere.
#include <cmath>
#include <cstddef>

#include <fmt/format.h>

#include <hone/data.hpp>
#include <hone/minimize.hpp>
#include <hone/pruners.hpp>
#include <hone/searchers/tpe.hpp>

namespace {

struct Descent {
  double rate = 0.01;
  double decay = 0;
};

constexpr int epochs = 81;

// Stochastic gradient descent on a linear model.
double train(const Descent& descent, const hone::TrainAndTest& data, hone::TrialContext& context) {
  Eigen::RowVectorXd weights = Eigen::RowVectorXd::Zero(data.train.x.cols());
  double bias = 0;
  double rmse = 0;
  for (int epoch = 1; epoch <= epochs && !context.stop_requested(); ++epoch) {
    for (Eigen::Index row = 0; row < data.train.rows(); ++row) {
      const double error = weights.dot(data.train.x.row(row)) + bias - data.train.y[row];
      weights -= descent.rate * (error * data.train.x.row(row) + descent.decay * weights);
      bias -= descent.rate * error;
    }
    rmse = std::sqrt(((data.test.x * weights.transpose() - data.test.y).array() + bias).square().mean());
    context.report(epoch, rmse);
  }
  return rmse;
}

void standardise(hone::TrainAndTest& data) {
  const Eigen::RowVectorXd mean = data.train.x.colwise().mean();
  const Eigen::RowVectorXd variance = (data.train.x.rowwise() - mean).cwiseAbs2().colwise().mean();
  for (Eigen::MatrixXd* x : {&data.train.x, &data.test.x}) {
    *x = (x->rowwise() - mean) * variance.cwiseSqrt().cwiseInverse().asDiagonal();
  }
}

}  // namespace

int main() {
  hone::TrainAndTest data =
      hone::train_test_split(hone::read_csv(HONE_DATA_DIR "/diabetes.csv", {.target = "progression"}));
  standardise(data);
  const hone::Space space{hone::param("rate", &Descent::rate, hone::Real{1e-6, 0.05}.log()),
                          hone::param("decay", &Descent::decay, hone::Real{1e-4, 10.0}.log())};
  const auto trials =
      hone::minimize([&](const Descent& descent, hone::TrialContext& context) { return train(descent, data, context); },
                     space, hone::Tpe{}, {.max_trials = 60, .pruner = hone::Hyperband{.max_steps = epochs}});

  std::size_t run = 0;
  for (const auto& trial : trials) run += trial.curve.size();
  fmt::print("Pruned {} of {} trials, and ran {} of {} epochs\n", trials.count(hone::TrialState::pruned), trials.size(),
             run, trials.size() * epochs);
  const auto& best = trials.best();
  fmt::print("Best: rate {:.2g}, decay {:.2g}, validation RMSE {:.1f}\n", best.params.rate, best.params.decay,
             best.value);
}
