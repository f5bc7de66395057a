// Tunes a model from another library, dlib's kernel ridge regression, behind one of hone's scalers.
#include <vector>

#include <dlib/svm.h>
#include <fmt/format.h>

#include <hone/data.hpp>
#include <hone/pipeline.hpp>
#include <hone/validation.hpp>

using Sample = dlib::matrix<double, 0, 1>;
using Rbf = dlib::radial_basis_kernel<Sample>;

Sample to_sample(const Eigen::VectorXd& row) { return dlib::mat(row.data(), row.size()); }

// All that hone needs: settings as fields, and a const fit that returns something with predict.
struct KernelRidge {
  double gamma = 0.1;
  double lambda = 1;

  struct Model {
    dlib::decision_function<Rbf> function;

    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
      return Eigen::VectorXd::NullaryExpr(x.rows(), [&](Eigen::Index i) { return function(to_sample(x.row(i))); });
    }
  };

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    std::vector<Sample> samples;
    for (const auto& row : x.rowwise()) samples.push_back(to_sample(row));
    dlib::krr_trainer<Rbf> trainer;
    trainer.set_kernel(Rbf(gamma));
    trainer.set_lambda(lambda);
    trainer.set_max_basis_size(40);
    return {trainer.train(samples, std::vector(y.begin(), y.end()))};
  }
};

int main() {
  const hone::Dataset diabetes = hone::read_csv(HONE_DATA_DIR "/diabetes.csv", {.target = "progression"});
  const auto [train, test] = hone::train_test_split(diabetes);

  const hone::Space ridge{hone::param("gamma", &KernelRidge::gamma, hone::Real{1e-3, 10}.log()),
                          hone::param("lambda", &KernelRidge::lambda, hone::Real{1e-3, 100}.log())};
  const auto space = hone::pipeline_space(hone::step("scale", hone::StandardScaler{}), hone::step("ridge", ridge));
  const auto search = hone::tune(space, train, {.max_trials = 25});

  fmt::print("Best: {}\n", search.trials().describe(search.trials().best()));
  fmt::print("R2 of the first guess over the folds: {:.3f}\n", search.trials()[0].value);
  fmt::print("R2 of the best over the folds: {:.3f}\n", search.best_score());
  fmt::print("R2 on held-out rows: {:.3f}\n", search.score(test));
}
