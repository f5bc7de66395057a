// Owning wrappers for LightGBM's C API, of version 4.
#pragma once

#include <LightGBM/c_api.h>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

inline void check_lightgbm(int status) {
  if (status == 0) return;
  const std::string_view message = LGBM_GetLastError();
  fail("LightGBM: {}", message.substr(0, message.find(" at /")));  // what follows is a place in its sources
}

// Calls get(room, &size, buffer) again if the text, whose size counts its terminator, needed more room.
template <class Get>
std::string lightgbm_text(const Get& get) {
  std::string text(std::size_t{1} << 16, '\0');
  for (std::int64_t size = 0;; text.resize(to_size(size))) {
    check_lightgbm(get(std::ssize(text), &size, text.data()));
    if (size <= std::ssize(text)) return text.substr(0, to_size(size - 1));
  }
}

// The parameter of which this is the name or an alias, or nothing.
inline std::string lightgbm_parameter_named(std::string_view name) {
  const std::string aliases = lightgbm_text(LGBM_DumpParamAliases);  // {"name": ["alias", ...], ...}
  const std::size_t found = aliases.find(fmt::format("\"{}\"", name));
  if (found == std::string::npos) return {};
  const std::size_t end = aliases.rfind("\":", found + name.size() + 1);
  const std::size_t start = aliases.rfind('"', end - 1) + 1;
  return aliases.substr(start, end - start);
}

inline std::int32_t lightgbm_count(Eigen::Index count) {
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  require(count <= most, "LightGBM takes up to {} rows or columns", most);
  return static_cast<std::int32_t>(count);
}

// The rows, binned. Training only reads it, so boosters on several threads may share one.
class LightgbmMatrix {
 public:
  // With `binned_like`, it has the bins of that matrix.
  LightgbmMatrix(const Eigen::MatrixXd& x, const Eigen::VectorXd& labels, const Eigen::VectorXd& weights,
                 const std::string& parameters, const LightgbmMatrix* binned_like = nullptr) {
    DatasetHandle handle = nullptr;
    check_lightgbm(LGBM_DatasetCreateFromMat(x.data(), C_API_DTYPE_FLOAT64, lightgbm_count(x.rows()),
                                             lightgbm_count(x.cols()), /*is_row_major=*/0, parameters.c_str(),
                                             binned_like != nullptr ? binned_like->handle() : nullptr, &handle));
    handle_.reset(handle, LGBM_DatasetFree);
    attach("label", labels);
    if (weights.size() > 0) attach("weight", weights);
  }

  DatasetHandle handle() const { return handle_.get(); }

 private:
  void attach(const char* field, const Eigen::VectorXd& values) const {
    const Eigen::VectorXf floats = values.cast<float>();
    check_lightgbm(
        LGBM_DatasetSetField(handle(), field, floats.data(), lightgbm_count(floats.size()), C_API_DTYPE_FLOAT32));
  }

  std::shared_ptr<void> handle_;
};

// Copies share the booster.
class LightgbmBooster {
 public:
  // The matrices must outlive it.
  LightgbmBooster(const LightgbmMatrix& train, const LightgbmMatrix* held_out, const std::string& parameters) {
    BoosterHandle handle = nullptr;
    check_lightgbm(LGBM_BoosterCreate(train.handle(), parameters.c_str(), &handle));
    handle_.reset(handle, LGBM_BoosterFree);
    if (held_out != nullptr) check_lightgbm(LGBM_BoosterAddValidData(handle, held_out->handle()));
  }

  // One that only predicts, and needs no matrix.
  explicit LightgbmBooster(const std::string& text) {
    BoosterHandle handle = nullptr;
    int rounds = 0;
    check_lightgbm(LGBM_BoosterLoadModelFromString(text.c_str(), &rounds, &handle));
    handle_.reset(handle, LGBM_BoosterFree);
  }

  // False if no split was left to make.
  bool boost() {
    int finished = 0;
    check_lightgbm(LGBM_BoosterUpdateOneIter(handle_.get(), &finished));
    return finished == 0;
  }

  int rounds() const {
    int count = 0;
    check_lightgbm(LGBM_BoosterGetCurrentIteration(handle_.get(), &count));
    return count;
  }

  // The first metric on the held-out rows.
  double held_out_score() const {
    int count = 0;
    check_lightgbm(LGBM_BoosterGetEvalCounts(handle_.get(), &count));
    require(count > 0, "LightGBM: early stopping needs a metric");
    std::vector<double> scores(to_size(count));
    check_lightgbm(LGBM_BoosterGetEval(handle_.get(), 1, &count, scores.data()));
    return scores.front();
  }

  // A column for each output. It is safe on several threads at once.
  Eigen::MatrixXd predict(const Eigen::MatrixXd& x, Eigen::Index outputs, int rounds, int threads) const {
    Eigen::MatrixXd by_row(outputs, x.rows());
    std::int64_t size = 0;
    if (x.rows() > 0) {
      check_lightgbm(LGBM_BoosterPredictForMat(handle_.get(), x.data(), C_API_DTYPE_FLOAT64, lightgbm_count(x.rows()),
                                               lightgbm_count(x.cols()), /*is_row_major=*/0, C_API_PREDICT_NORMAL, 0,
                                               rounds, fmt::format("verbosity=-1 num_threads={}", threads).c_str(),
                                               &size, by_row.data()));
    }
    return by_row.transpose();
  }

  // The first rounds, in LightGBM's own format.
  std::string text(int rounds) const {
    return lightgbm_text([&](std::int64_t room, std::int64_t* size, char* buffer) {
      return LGBM_BoosterSaveModelToString(handle_.get(), 0, rounds, C_API_FEATURE_IMPORTANCE_SPLIT, room, size,
                                           buffer);
    });
  }

 private:
  std::shared_ptr<void> handle_;
};

}  // namespace hone::detail
