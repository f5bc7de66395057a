// Gaussian-process regression as an estimator.
#pragma once

#include <memory>
#include <optional>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/surrogates/gp_parameters.hpp>
#include <hone/surrogates/kernels.hpp>

namespace hone {

struct GpPrediction {
  Eigen::VectorXd mean;
  Eigen::VectorXd deviation;  // of the function, without the noise
};

namespace detail {

// Saved models hold it by its number.
enum class KernelKind { other, matern52, matern32, rbf };

template <Kernel K>
inline constexpr KernelKind kernel_kind = std::same_as<K, Matern52>   ? KernelKind::matern52
                                          : std::same_as<K, Matern32> ? KernelKind::matern32
                                          : std::same_as<K, Rbf>      ? KernelKind::rbf
                                                                      : KernelKind::other;

// All that it takes to make the same posterior again.
struct GpForm {
  KernelKind kernel = KernelKind::other;
  GpParameters parameters{};
  Eigen::MatrixXd x{};
  Eigen::VectorXd y{};
};

// A fitted GpRegressor, whatever its kernel. Copies share the posterior.
class GpRegression {
 public:
  // Time is cubic in the rows, and memory grows with their square.
  static constexpr Eigen::Index most_rows = 5000;

  HONE_ON_USE GpRegression(const AnyKernel<double>& kernel, KernelKind kind,
                           const std::optional<GpParameters>& parameters, const Eigen::MatrixXd& x,
                           const Eigen::VectorXd& y);

  GpPrediction posterior(const Eigen::MatrixXd& x) const;

  // The posterior mean alone, which is far quicker.
  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const;

  GpParameters parameters() const;

  // The log marginal likelihood of the standardised targets.
  double log_likelihood() const;

  GpForm saved_form() const;

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  struct Fitted;
  std::shared_ptr<const Fitted> fitted_;
};

}  // namespace detail

// Gp's surrogate by itself: regression that also says how sure it is. The targets are standardised inside.
template <Kernel K = Matern52>
struct GpRegressor {
  using Model = detail::GpRegression;

  static constexpr bool takes_categories = false;
  static constexpr Eigen::Index most_rows = Model::most_rows;

  K kernel{};

  // With length scales in the units of x, and variances as shares of that of y. Left empty, they are fitted.
  std::optional<GpParameters> parameters{};

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    return {detail::any_kernel<double>(kernel), detail::kernel_kind<K>, parameters, x, y};
  }
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/surrogates/gp_regressor_impl.hpp>
#endif
