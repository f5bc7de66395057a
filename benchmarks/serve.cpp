// What serving costs: `trees` beside XGBoost's C API, `load` of AutoML's ensemble, and `memory` for many classes.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <xgboost/c_api.h>

#include <hone/automl.hpp>
#include <hone/automl/xgboost.hpp>
#include <hone/data.hpp>
#include <hone/serve.hpp>

#include "support/clock.hpp"
#include "support/memory.hpp"

namespace {

using hone::detail::check_xgboost;
using hone::detail::to_double;

// The least of several runs.
double seconds_of(const auto& work) {
  double least = bench::cpu_seconds(work);
  for (int run = 0; run < 6; ++run) least = std::min(least, bench::cpu_seconds(work));
  return least;
}

std::string load_figures(const auto& fitted, const std::filesystem::path& path) {
  hone::save_model(fitted, path);
  return fmt::format(R"("bytes": {}, "load": {})", std::filesystem::file_size(path),
                     seconds_of([&] { hone::load_model(path); }));
}

// XGBoost by itself, on floats that are ready for it.
class Peer {
 public:
  Peer(const std::filesystem::path& path, const Eigen::MatrixXd& x) : cells_(x.transpose().cast<float>()) {
    check_xgboost(XGBoosterCreate(nullptr, 0, &booster_));
    check_xgboost(XGBoosterLoadModel(booster_, path.c_str()));
    check_xgboost(XGBoosterSetParam(booster_, "nthread", "1"));
  }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer() { XGBoosterFree(booster_); }

  std::string describe(Eigen::Index first, Eigen::Index rows) const {
    return fmt::format(R"({{"data":[{},true],"shape":[{},{}],"typestr":"<f4","version":3}})",
                       reinterpret_cast<std::uintptr_t>(&cells_(0, first)), rows, cells_.rows());
  }

  // The last output of the first row.
  double predict(const std::string& rows) const {
    const char* const config = R"({"type":0,"training":false,"iteration_begin":0,"iteration_end":0,)"
                               R"("strict_shape":true,"missing":NaN,"cache_id":0})";
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* result = nullptr;
    check_xgboost(XGBoosterPredictFromDense(booster_, rows.c_str(), config, nullptr, &shape, &dimensions, &result));
    return result[shape[1] - 1];
  }

 private:
  Eigen::MatrixXf cells_;  // a row in each column
  BoosterHandle booster_ = nullptr;
};

template <class Booster>
void compare_trees(const hone::Dataset& data, const Booster& booster, const std::filesystem::path& folder) {
  const auto [train, test] = hone::train_test_split(data);
  const auto fitted = hone::fit(booster, train);
  const std::string loading = load_figures(fitted, folder / "model.hone");
  const hone::SavedModel model = hone::load_model(folder / "model.hone");
  fitted.save(folder / "model.ubj");
  const Peer peer(folder / "model.ubj", test.x);

  const Eigen::Index count = std::min<Eigen::Index>(test.rows(), 1000);
  std::vector<std::string> texts;
  texts.reserve(hone::detail::to_size(count * test.x.cols()));  // the cells are views of them
  std::vector<std::vector<hone::NamedCell>> rows;
  std::vector<std::string> peer_rows;
  for (Eigen::Index row = 0; row < count; ++row) {
    rows.emplace_back();
    for (Eigen::Index column = 0; const hone::ColumnInfo& info : test.columns)
      rows.back().emplace_back(info.name, texts.emplace_back(fmt::format("{}", test.x(row, column++))));
    peer_rows.push_back(peer.describe(row, 1));
  }
  double difference = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const hone::RowPrediction own = model.predict(rows[row]);
    const double value = model.has_probabilities() ? own.probabilities.tail(1)[0] : own.value;
    difference = std::max(difference, std::abs(value - peer.predict(peer_rows[row])) / (1 + std::abs(value)));
  }
  const auto each = [&](const auto& all, const auto& predict) {
    return seconds_of([&] { std::ranges::for_each(all, predict); }) / to_double(count);
  };
  fmt::print(R"({{"row": {}, "peer_row": {}, "batch": {}, "peer_batch": {}, "difference": {}, {}}})",
             each(rows, [&](const auto& row) { model.predict(row); }),
             each(peer_rows, [&](const auto& row) { peer.predict(row); }), seconds_of([&] { model.predict(test); }),
             seconds_of([&] { peer.predict(peer.describe(0, test.rows())); }), difference, loading);
}

void predict_many_classes() {
  constexpr Eigen::Index classes = 1000;
  hone::Dataset data{.x = Eigen::MatrixXd::Random(2 * classes, 4)};
  data.y = Eigen::VectorXd::LinSpaced(classes, 0, classes - 1).replicate(2, 1);
  const hone::Ensemble<hone::TaskKind::classification> ensemble{
      {{1, hone::ExtraTreesClassifier{.trees = 10}}, {1, hone::GaussianNb{}}}};
  const auto fitted = hone::fit(ensemble, data);
  const hone::Dataset rows{.x = Eigen::MatrixXd::Random(200'000, 4)};
  const bool same = hone::SavedModel(hone::model_bytes(fitted)).predict(rows).values == fitted.predict(rows.x);
  fmt::print(R"({{"megabytes": {}, "same": {}}})", bench::peak_megabytes(), same);
}

}  // namespace

// serve memory | serve load FOLDER FILE.csv TARGET | serve trees FOLDER FILE.csv TARGET ROUNDS DEPTH
int main(int /*count*/, char** arguments) {
  const std::string_view job = arguments[1];
  if (job == "memory") return predict_many_classes(), 0;
  const std::filesystem::path folder = arguments[2];
  const hone::Dataset data = hone::read_csv(arguments[3], {.target = arguments[4]});
  if (job == "load") {
    const auto result = hone::automl(data, {.max_time = hone::Seconds(6), .more_models = {hone::XgboostFamily{}}});
    fmt::print("{{{}}}", load_figures(result, folder / "model.hone"));
    return 0;
  }
  const int rounds = std::stoi(arguments[5]);
  const int depth = std::stoi(arguments[6]);
  if (hone::guess_task(data) == hone::TaskKind::classification) {
    compare_trees(data, hone::XgboostClassifier{.rounds = rounds, .eta = 0.05, .max_depth = depth}, folder);
  } else {
    compare_trees(data, hone::XgboostRegressor{.rounds = rounds, .eta = 0.05, .max_depth = depth}, folder);
  }
}
