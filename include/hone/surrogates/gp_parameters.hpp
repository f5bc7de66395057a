#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/small_vector.hpp>

namespace hone {

// The covariance of two points is
//     signal * k(their distance)  +  the sum over columns of  effects[d] * k(their distance in column d alone),
// where a distance is in length scales, and in the sum in `effect_scale` times those. An observation adds `noise`.
// The sum learns what each parameter does on its own from few points; the first term learns how they interact.
struct GpParameters {
  std::vector<double> length_scales{};
  double signal = 1;
  double noise = 1e-6;
  std::vector<double> effects{};  // may be empty
  double effect_scale = 1;
};

namespace detail {

using ColumnFlags = SmallVector<bool, 8>;

// Fitting works on logarithms, in one vector: the length scales, the effects, then these.
struct GpLayout {
  std::size_t columns;

  std::size_t effect(std::size_t column) const { return columns + column; }
  std::size_t signal() const { return 2 * columns; }
  std::size_t noise() const { return 2 * columns + 1; }
  std::size_t effect_scale() const { return 2 * columns + 2; }
  std::size_t uneven_noise() const { return 2 * columns + 3; }

  template <class = OnUse>
  std::vector<double> logs(const GpParameters& parameters) const {
    std::vector<double> all = parameters.length_scales;
    all.insert(all.end(), parameters.effects.begin(), parameters.effects.end());
    all.resize(signal());
    all.insert(all.end(), {parameters.signal, parameters.noise, parameters.effect_scale, 0});
    for (double& each : all) each = std::log(std::max(each, 1e-30));
    return all;
  }

  template <class = OnUse>
  GpParameters parameters(std::vector<double> all) const {
    for (double& each : all) each = std::exp(each);
    const double* at = all.data();
    return {{at, at + columns}, at[signal()], at[noise()], {at + columns, at + signal()}, at[effect_scale()]};
  }
};

// Independent normal priors on the logarithms, for inputs in the unit cube and targets of unit deviation.
// docs/auto.md says how these numbers were found.
struct GpPrior {
  std::vector<double> means;
  std::vector<double> deviations;

  // `active` is how many columns a point has on average. The more there are, the less each is expected to matter,
  // and beyond ten, the more they are expected to differ in that.
  GpPrior(const ColumnFlags& categorical, double active) {
    const double size = std::log(std::max(active, 1.0));
    const double crowding = std::max(0.0, size - std::log(10));
    for (const bool options : categorical) options ? add(size - 1.04, 0.7) : add(size - 2.34, 0.85 + 0.9 * crowding);
    for (const bool options : categorical) add((options ? 0.15 : -0.95) - size, 0.22);  // effects
    add(0.55, 1.2);                                                                     // signal
    add(-7, 3);                                                                         // noise
    add(-1.15, 1);                                                                      // effect scale
    add(-7, 1.75);                                                                      // uneven noise
  }

 private:
  [[gnu::noinline]] void add(double mean, double deviation) {
    means.push_back(mean);
    deviations.push_back(deviation);
  }
};

}  // namespace detail
}  // namespace hone
