// Asks a fitted model for the outputs that are needed, checks them, and gives them a column for every class.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/estimator_type.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

class Predictor {
 public:
  explicit Predictor(const ModelType& type) : type_(type) {}

  // Throws if the model cannot give that output. `user` says who needs it.
  void check_gives(Needs needs, std::string_view user) const {
    require(needs != Needs::probabilities || type_.probabilities != nullptr,
            "{} needs probabilities, which the model does not give", user);
    require(needs != Needs::decision_values || type_.probabilities != nullptr || type_.decision_values != nullptr,
            "{} needs decision values or probabilities, and the model gives neither", user);
  }

  // Adds an output to those that `predict` computes. Probabilities stand in for decision values that a model lacks.
  void request(Needs needs) {
    predicts_ |= needs == Needs::numbers || needs == Needs::labels;
    decision_values_ |= needs == Needs::decision_values;
    probabilities_ |= needs == Needs::probabilities || (decision_values_ && type_.decision_values == nullptr);
  }

  // `part` holds those `rows` of the data. `seen` are the classes that the model was fitted on, of all `classes`.
  Predictions predict(const void* model, const Dataset& part, const Rows& rows, std::span<const double> seen,
                      const std::vector<double>& classes) const {
    Predictions p{
        .truth = part.y, .classes = classes, .weights = part.weights, .rows = rows, .class_names = part.class_names};
    if (predicts_) {
      p.predicted = type_.predict(model, part.x);
      check_output(p.predicted, part, 1, "predict");
    }
    if (probabilities_) {
      const Eigen::MatrixXd given = type_.probabilities(model, part.x);
      check_output(given, part, seen.size(), "probabilities");
      p.probabilities = with_every_class(given, seen, classes, 0);
    }
    if (decision_values_ && type_.decision_values == nullptr) {
      p.decision_values = p.probabilities;
    } else if (decision_values_) {
      Eigen::MatrixXd given = type_.decision_values(model, part.x);
      if (given.cols() == 1 && seen.size() == 2) given = column_for_each_class(given);
      check_output(given, part, seen.size(), "decision_values");
      p.decision_values = with_every_class(given, seen, classes, -huge);
    }
    return p;
  }

  // Whether an estimator's own leave-one-out results hold every requested output. Throws if they are malformed.
  bool can_read(const LeftOut& left_out, const Dataset& data, std::size_t classes) const {
    check_output(left_out.predicted, data, 1, "leave_one_out");
    if (decision_values_ && type_.decision_values != nullptr) return false;
    if (!probabilities_) return true;
    if (left_out.probabilities.size() == 0) return false;
    check_output(left_out.probabilities, data, classes, "leave_one_out");
    return true;
  }

  // One row of such results.
  Predictions read(const LeftOut& left_out, const Dataset& data, Eigen::Index row,
                   const std::vector<double>& classes) const {
    Predictions p{.classes = classes, .rows = {row}, .class_names = data.class_names};
    p.truth = take_rows(data.y, p.rows);
    p.weights = take_rows(data.weights, p.rows);
    if (predicts_) p.predicted = take_rows(left_out.predicted, p.rows);
    if (probabilities_) p.probabilities = take_rows(left_out.probabilities, p.rows);
    if (decision_values_) p.decision_values = p.probabilities;
    return p;
  }

 private:
  template <class Dense>
  static void check_output(const Dense& output, const Dataset& part, std::size_t columns, std::string_view what) {
    require(output.rows() == part.rows() && to_size(output.cols()) == columns,
            "the model's {} gave {} by {} values, where {} by {} are due", what, output.rows(), output.cols(),
            part.rows(), columns);
    for (const double value : std::span(output.data(), to_size(output.size()))) {
      if (!is_finite(value)) fail("the model's {} gave {}", what, value);
    }
  }

  // A binary model may give one margin, which rises with the higher label.
  static Eigen::MatrixXd column_for_each_class(const Eigen::MatrixXd& margins) {
    Eigen::MatrixXd both(margins.rows(), 2);
    for (Eigen::Index row = 0; row < margins.rows(); ++row) {
      both(row, 0) = -margins(row, 0);
      both(row, 1) = margins(row, 0);
    }
    return both;
  }

  static Eigen::MatrixXd with_every_class(const Eigen::MatrixXd& given, std::span<const double> seen,
                                          std::span<const double> classes, double for_unseen) {
    Eigen::MatrixXd all(given.rows(), std::ssize(classes));
    std::fill_n(all.data(), all.size(), for_unseen);
    for (std::size_t i = 0; i < seen.size(); ++i) {
      std::copy_n(&given(0, to_index(i)), given.rows(), &all(0, to_index(class_index(classes, seen[i]))));
    }
    return all;
  }

  ModelType type_;
  bool predicts_ = false;
  bool probabilities_ = false;
  bool decision_values_ = false;
};

}  // namespace hone::detail
