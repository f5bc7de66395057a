// Owning wrappers for the part of XGBoost's C API that versions 1.7 to 3 have in common.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <xgboost/c_api.h>

#include <hone/core/eigen.hpp>
#include <hone/core/error.hpp>
#include <hone/data/csv_cell.hpp>
#include <hone/data/dataset.hpp>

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
    DMatrixHandle handle = nullptr;
    const std::string config = fmt::format(R"({{"missing":NaN,"nthread":{}}})", threads);
    check_xgboost(XGDMatrixCreateFromDense(array_interface(x).c_str(), config.c_str(), &handle));
    handle_.reset(handle, XGDMatrixFree);
    attach("label", labels);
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

class XgboostBooster {
 public:
  // XGBoost keeps its predictions for these matrices up to date from round to round.
  explicit XgboostBooster(const std::vector<DMatrixHandle>& matrices) {
    BoosterHandle handle = nullptr;
    check_xgboost(XGBoosterCreate(matrices.data(), matrices.size(), &handle));
    handle_.reset(handle, XGBoosterFree);
  }

  template <class Setting>
  void set(const std::string& name, const Setting& value) {
    check_xgboost(XGBoosterSetParam(handle_.get(), name.c_str(), fmt::format("{}", value).c_str()));
  }

  void boost(int round, const XgboostMatrix& train) {
    check_xgboost(XGBoosterUpdateOneIter(handle_.get(), round, train.handle()));
  }

  // The last evaluation metric, signed so that lower is better.
  double loss(int round, const XgboostMatrix& held_out) {
    DMatrixHandle matrix = held_out.handle();
    const char* label = "held";
    const char* result = nullptr;
    check_xgboost(XGBoosterEvalOneIter(handle_.get(), round, &matrix, &label, 1, &result));
    std::string_view entry = result;  // such as "[3]\theld-rmse:0.25"
    entry.remove_prefix(entry.rfind("held-") + std::string_view("held-").size());
    const auto value = parse_number(entry.substr(entry.rfind(':') + 1), '.');
    require(value.has_value(), "XGBoost: the metric for early stopping is not a number: {}", entry);
    const std::string_view metric = entry.substr(0, entry.find_first_of(":@-"));
    const bool rises = metric == "auc" || metric == "aucpr" || metric == "map" || metric == "ndcg" || metric == "pre";
    return rises ? -*value : *value;
  }

  void keep_first(int rounds) {
    BoosterHandle shorter = nullptr;
    check_xgboost(XGBoosterSlice(handle_.get(), 0, rounds, 1, &shorter));
    handle_.reset(shorter, XGBoosterFree);
  }

  // A column for each output. Needs no DMatrix, and is safe on several threads at once.
  Eigen::MatrixXd predict(const Eigen::MatrixXd& x, Eigen::Index outputs) const {
    Eigen::MatrixXd values(x.rows(), outputs);
    if (x.rows() == 0) return values;
    constexpr const char* config = R"({"type":0,"training":false,"iteration_begin":0,"iteration_end":0,)"
                                   R"("strict_shape":true,"missing":NaN,"cache_id":0})";
    const bst_ulong* shape = nullptr;
    bst_ulong dimensions = 0;
    const float* result = nullptr;
    check_xgboost(XGBoosterPredictFromDense(handle_.get(), array_interface(x).c_str(), config, nullptr, &shape,
                                            &dimensions, &result));
    require(dimensions == 2 && to_index(shape[1]) == outputs, "XGBoost: the objective must give {} values for each row",
            outputs);
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      for (Eigen::Index output = 0; output < outputs; ++output) values(row, output) = *result++;
    }
    return values;
  }

  void save(const std::string& path) const { check_xgboost(XGBoosterSaveModel(handle_.get(), path.c_str())); }

 private:
  std::shared_ptr<void> handle_;
};

}  // namespace hone::detail
