// features_gp FEATURE TABLE
#include <vector>

#include <hone/surrogates/gp_regressor.hpp>

#include "support/features/table.hpp"

namespace {

double fixed_posterior(const bench::Table& table, bench::Stopwatch& timed) {
  const hone::GpRegressor<> regressor{
      .parameters = hone::GpParameters{.length_scales = std::vector(hone::detail::to_size(table.train.x.cols()), 4.0),
                                       .noise = 0.1}};
  const auto model = timed("fit", [&] { return hone::fit(regressor, table.train); });
  timed("predict", [&] { return model.predict(table.test.x); });
  return timed("posterior", [&] { return model.posterior(table.test.x); }).mean.cwiseAbs().mean();
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const bench::Features<bench::Table> features{{"GpRegressor", bench::fit_and_predict(hone::GpRegressor{})},
                                               {"GpRegressor fixed", fixed_posterior}};
  bench::run_feature(features, argv[1], bench::read_table(argv[2]));
}
