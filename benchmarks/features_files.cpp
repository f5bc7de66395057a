// features_files FEATURE FILE.csv
#include <filesystem>
#include <string>

#include <hone/automl/predictions.hpp>
#include <hone/data/csv.hpp>

#include "support/features/stopwatch.hpp"

namespace {

double sum_of_known(const Eigen::MatrixXd& x) { return x.array().isNaN().select(0, x).sum(); }

double read_first(const std::string& path, bench::Stopwatch& timed) {
  return sum_of_known(timed("", [&] { return hone::read_csv(path, {.target = -1}); }).x);
}

double read_like(const std::string& path, bench::Stopwatch& timed) {
  const hone::Dataset first = hone::read_csv(path, {.target = -1});
  return sum_of_known(timed("", [&] { return hone::read_csv_like(first, path); }).x);
}

double write_predictions(const std::string& path, bench::Stopwatch& timed) {
  const hone::Dataset data = hone::read_csv(path, {.target = -1});
  const std::filesystem::path written = path + ".out";
  return hone::detail::to_double(timed("", [&] {
    hone::write_predictions(data.y, data, written);
    return std::filesystem::file_size(written);
  }));
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const bench::Features<std::string> features{
      {"read_csv", read_first}, {"read_csv_like", read_like}, {"write_predictions", write_predictions}};
  bench::run_feature<std::string>(features, argv[1], argv[2]);
}
