// Owning wrappers for the part of XGBoost's C API that versions 1.7 to 3 have in common.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <xgboost/c_api.h>

#include <hone/data/dataset.hpp>
#include <hone/models/xgboost_parameters.hpp>
#include <hone/models/xgboost_scope.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

inline void check_xgboost(int status) {
  if (status == 0) return;
  const std::string_view message = XGBGetLastError();
  fail("XGBoost: {}", message.substr(0, message.find("\nStack trace")));
}

// Describes Eigen's column-major doubles, which XGBoost then reads where they lie.
inline std::string array_interface(const Eigen::MatrixXd& x) {
  return fmt::format(R"({{"data":[{},true],"shape":[{},{}],"strides":[8,{}],"typestr":"{}f8","version":3}})",
                     std::bit_cast<std::uintptr_t>(x.data()), x.rows(), x.cols(), 8 * x.rows(),
                     std::endian::native == std::endian::little ? '<' : '>');
}

class XgboostMatrix {
 public:
  XgboostMatrix(const Eigen::MatrixXd& x, const Eigen::VectorXd& labels, const Eigen::VectorXd& weights, int threads) {
    const XgboostScope scope(threads);
    DMatrixHandle handle = nullptr;
    const std::string config = fmt::format(R"({{"missing":NaN,"nthread":{}}})", threads);
    check_xgboost(XGDMatrixCreateFromDense(array_interface(x).c_str(), config.c_str(), &handle));
    handle_.reset(handle, XGDMatrixFree);
    if (labels.size() > 0) attach("label", labels);
    if (weights.size() > 0) attach("weight", weights);
  }

  DMatrixHandle handle() const { return handle_.get(); }

 private:
  void attach(const char* field, const Eigen::VectorXd& values) const {
    std::vector<float> floats;
    for (const double value : as_span(values)) floats.push_back(static_cast<float>(value));
    check_xgboost(XGDMatrixSetFloatInfo(handle(), field, floats.data(), floats.size()));
  }

  std::shared_ptr<void> handle_;
};

// Copies share the booster, but each has its own count of the rounds in use.
class XgboostBooster {
 public:
  // XGBoost keeps its predictions for these matrices up to date from round to round.
  XgboostBooster(const std::vector<DMatrixHandle>& matrices, int threads, bool linear)
      : threads_(threads), linear_in_use_(linear ? std::make_shared<std::mutex>() : nullptr) {
    BoosterHandle handle = nullptr;
    check_xgboost(XGBoosterCreate(matrices.data(), matrices.size(), &handle));
    handle_.reset(handle, XGBoosterFree);
  }

  template <class Setting>
  void set(const std::string& name, const Setting& value) {
    check_xgboost(XGBoosterSetParam(handle_.get(), name.c_str(), fmt::format("{}", value).c_str()));
  }

  std::string configuration() {
    const XgboostScope scope(threads_);
    bst_ulong size = 0;
    const char* json = nullptr;
    check_xgboost(XGBoosterSaveJsonConfig(handle_.get(), &size, &json));
    return json;
  }

  void boost(int round, const XgboostMatrix& train) {
    const XgboostScope scope(threads_);
    check_xgboost(XGBoosterUpdateOneIter(handle_.get(), round, train.handle()));
  }

  // The last evaluation metric, signed so that lower is better.
  double loss(int round, const XgboostMatrix& held_out) {
    const XgboostScope scope(threads_);
    DMatrixHandle matrix = held_out.handle();
    const char* label = "held";
    const char* result = nullptr;
    check_xgboost(XGBoosterEvalOneIter(handle_.get(), round, &matrix, &label, 1, &result));
    std::string_view entry = result;  // such as "[3]\theld-rmse:0.25"
    entry.remove_prefix(entry.rfind("held-") + std::string_view("held-").size());
    const auto value = parse_fixed_point(entry.substr(entry.rfind(':') + 1));
    require(value.has_value(), "XGBoost: the metric for early stopping is not a number: {}", entry);
    const std::string_view metric = entry.substr(0, entry.find_first_of(":@-"));
    return is_one_of(metric, {"auc", "aucpr", "map", "ndcg", "pre", "ams"}) ? -*value : *value;
  }

  // For a booster whose rounds only add trees.
  void keep_first(int rounds) { rounds_in_use_ = rounds; }

  enum class Output { prediction, margin };  // numbered as in XGBoost

  // A column for each output. It is safe on several threads at once.
  Eigen::MatrixXd predict(const Eigen::MatrixXd& x, Eigen::Index outputs, Output kind = Output::prediction) const {
    Eigen::MatrixXd values(x.rows(), outputs);
    if (x.rows() == 0) return values;
    const XgboostScope scope(threads_);
    const std::string config = fmt::format(R"({{"type":{},"training":false,"iteration_begin":0,"iteration_end":{},)"
                                           R"("strict_shape":true,"missing":NaN,"cache_id":0}})",
                                           static_cast<int>(kind), rounds_in_use_);
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* result = nullptr;
    if (linear_in_use_) {
      const XgboostMatrix matrix(x, {}, {}, threads_);
      const std::scoped_lock lock(*linear_in_use_);
      check_xgboost(
          XGBoosterPredictFromDMatrix(handle_.get(), matrix.handle(), config.c_str(), &shape, &dimensions, &result));
    } else {
      check_xgboost(XGBoosterPredictFromDense(handle_.get(), array_interface(x).c_str(), config.c_str(), nullptr,
                                              &shape, &dimensions, &result));
    }
    require(dimensions == 2 && to_index(shape[1]) == outputs, "XGBoost: the objective must give {} values for each row",
            outputs);
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      for (Eigen::Index output = 0; output < outputs; ++output) values(row, output) = *result++;
    }
    return values;
  }

  void save(const std::string& path) const {
    const XgboostScope scope(threads_);
    require(prints_plain_numbers() || !saving_needs_plain_numbers(),
            "Xgboost: under the program's global locale, XGBoost would save numbers that it cannot read. Make "
            "std::locale::classic() the global locale while saving");
    std::shared_ptr<void> saved = handle_;
    if (rounds_in_use_ > 0) {
      BoosterHandle shorter = nullptr;
      check_xgboost(XGBoosterSlice(handle_.get(), 0, rounds_in_use_, 1, &shorter));
      saved.reset(shorter, XGBoosterFree);
    }
    check_xgboost(XGBoosterSaveModel(saved.get(), path.c_str()));
  }

  // With every round, in the format "json" or "ubj".
  std::string serialised(std::string_view format) const {
    const XgboostScope scope(threads_);
    const std::string config = fmt::format(R"({{"format":"{}"}})", format);
    bst_ulong size = 0;
    const char* bytes = nullptr;
    check_xgboost(XGBoosterSaveModelToBuffer(handle_.get(), config.c_str(), &size, &bytes));
    return {bytes, to_size(size)};
  }

 private:
  // Slicing copies the settings by way of text.
  bool saving_needs_plain_numbers() const { return rounds_in_use_ > 0 || has_localised_number(serialised("json")); }

  std::shared_ptr<void> handle_;
  int threads_;
  int rounds_in_use_ = 0;                      // 0 means all
  std::shared_ptr<std::mutex> linear_in_use_;  // a linear booster predicts only from a DMatrix, on one thread at a time
};

}  // namespace hone::detail
