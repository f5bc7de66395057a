// With MISTAKE set to its number, each block must fail to compile with the message that follows the number.
#include <hone/searchers/random.hpp>
#include <hone/validation.hpp>
#include <hone/validation/nested.hpp>

struct Flat {
  double level = 0;
  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return Eigen::VectorXd::Constant(x.rows(), level); }
};

struct Sound {
  double level = 0;
  Flat fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& /*y*/) const { return {level}; }
};

struct WithoutPredict {
  double level = 0;
  double fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& /*y*/) const { return level; }
};

struct ChangedByFit {
  double level = 0;
  Flat fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& y) { return {level = y[0]}; }
};

template <class E>
hone::Space<E> levels() {
  return hone::Space<E>{hone::param("level", &E::level, hone::Real{0, 1})};
}

int main() {
  const hone::Dataset data;
#if MISTAKE == 1  // has no `Eigen::VectorXd predict
  hone::tune(levels<WithoutPredict>(), data, {.max_trials = 5});
#elif MISTAKE == 2   // has no `Eigen::VectorXd predict
  hone::cross_validate(WithoutPredict{}, data);
#elif MISTAKE == 3   // fit must be const
  hone::tune(levels<ChangedByFit>(), data, hone::Random{}, hone::KFold{}, hone::R2{});
#elif MISTAKE == 4   // fit must be const
  hone::cross_validate(ChangedByFit{}, data, hone::R2{});
#elif MISTAKE == 5   // an estimator needs
  hone::tune(levels<Flat>(), data, hone::Random{});
#elif MISTAKE == 6   // the metric needs probabilities
  hone::tune(levels<Sound>(), data, hone::Random{}, hone::LogLoss{});
#elif MISTAKE == 7   // the metric needs decision_values or probabilities
  hone::cross_validate(Sound{}, data, hone::Metrics{hone::Accuracy{}, hone::RocAuc{}});
#elif MISTAKE == 8   // tune takes only a searcher
  hone::tune(levels<Sound>(), data, hone::R2{}, 5, {.max_trials = 5});
#elif MISTAKE == 9   // two searchers
  hone::tune(levels<Sound>(), data, hone::Random{}, hone::KFold{}, hone::Random{});
#elif MISTAKE == 10  // two metrics
  hone::tune(levels<Sound>(), data, hone::Random{}, hone::KFold{}, hone::R2{}, hone::R2{}, {}, {.refit = false});
#elif MISTAKE == 11  // the same kind of options twice
  hone::tune(levels<Sound>(), data, hone::Options{}, hone::Options{});
#elif MISTAKE == 12  // cross_validate takes only a splitter
  hone::cross_validate(Sound{}, data, hone::Random{});
#elif MISTAKE == 13  // a splitter too many
  hone::nested_cross_validate(levels<Sound>(), data, hone::KFold{}, hone::KFold{}, hone::KFold{});
#else
  hone::cross_validate(Sound{}, data);
#endif
}
