// The constant prediction that every pipeline has to beat.
#pragma once

#include <hone/models/averaging_model.hpp>
#include <hone/pipeline/any_estimator.hpp>

namespace hone {

// Ignores the columns, and predicts the mean target or the shares of the classes.
template <TaskKind Kind>
struct Baseline {
  static constexpr TaskKind task = Kind;

  class Model : public detail::AveragingModel<Model, Kind> {
   public:
    detail::ConstantOutputs saved_form() const {
      return {this->classes_, {means_.data(), means_.data() + means_.size()}};
    }

   private:
    using Base = detail::AveragingModel<Model, Kind>;
    friend Base;
    friend Baseline;

    explicit Model(const Dataset& data) : Base(detail::classes_for(Kind, data.y)), means_(this->zero_outputs(1)) {
      double total = 0;
      for (Eigen::Index row = 0; row < data.rows(); ++row) {
        const double weight = detail::weight_of(data.weights, row);
        total += weight;
        if constexpr (Kind == TaskKind::classification) {
          means_(detail::to_index(detail::class_index(this->classes_, data.y[row]))) += weight;
        } else {
          means_(0) += weight * data.y[row];
        }
      }
      means_ /= total;
    }

    Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const { return means_.replicate(x.rows(), 1); }

    Eigen::MatrixXd means_;
  };

  static Model fit(const Dataset& data) {
    detail::check_targets(data.rows(), data.y, data.weights);
    return Model(data);
  }

  static CppText cpp() { return cpp_struct(fmt::format("hone::Baseline<{}>", detail::task_cpp<Kind>)); }
};

}  // namespace hone
