// Fits an estimator on a fold's training rows and predicts its test rows. It keeps what candidates share on each fold.
#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/estimator_type.hpp>
#include <hone/validation/fold_loop.hpp>
#include <hone/validation/folds.hpp>
#include <hone/validation/predictor.hpp>
#include <hone/validation/stopwatch.hpp>

namespace hone::detail {

// The memory of one fold's two parts. Beside x, each has y, weights, groups, row numbers and the names.
inline std::size_t bytes_of_split(const Dataset& data) {
  return sizeof(double) * to_size(data.rows() * (data.x.cols() + 4)) + 2 * bytes_of_names(data);
}

// What the stores of shared work of all folds have in common.
struct Sharing {
  explicit Sharing(std::size_t bytes = 0, std::shared_ptr<const std::any> candidates = {})
      : budget(std::make_shared<ByteBudget>(bytes)), grid(std::move(candidates)) {}

  std::shared_ptr<ByteBudget> budget;
  std::shared_ptr<const std::any> grid;
};

// Several threads may use it at once. Each `estimator` points to a value of the EstimatorType's own type.
class FoldFitter {
 public:
  struct Part {
    Rows rows;
    Dataset data;
  };

  struct FoldData {
    Part train;
    Part test;
    std::vector<double> train_classes;
  };

  // What an estimator that leaves one out by itself gave for all rows.
  struct LeftOutFit {
    LeftOut outputs;
    double seconds;
  };

  // `classes` are the data's, or empty if none are needed. `data` must outlive the fitter.
  FoldFitter(const Dataset& data, Folds folds, const EstimatorType& type, const Predictor& predictor,
             std::vector<double> classes, Sharing sharing = Sharing())
      : data_(&data),
        folds_(std::move(folds)),
        type_(type),
        predictor_(predictor),
        classes_(std::move(classes)),
        sharing_(std::move(sharing)),
        fold_bytes_(bytes_of_split(data)),
        stores_(std::make_unique<Stores>()) {
    require(folds_.size() > 0, "the splitter gave no folds");
    stores_->by_fold.resize(folds_.size() + 1);
  }

  // With the same data and budget.
  FoldFitter on_other_folds(Folds folds) const {
    return {*data_, std::move(folds), type_, predictor_, classes_, sharing_};
  }

  const Dataset& data() const { return *data_; }
  const Folds& folds() const { return folds_; }
  const std::vector<double>& classes() const { return classes_; }

  // Throws if the fold is unsound, so folds that come from the user pass through here before any fit.
  Rows checked_test_rows(std::size_t fold) const {
    if (leaves_one_out()) return {to_index(fold)};  // listing the training rows would take quadratic time in all
    Split split = folds_[fold];
    check_split(split, fold, data_->rows());
    return std::move(split.test);
  }

  // Cut from the data once, if the budget has room for it.
  std::shared_ptr<const FoldData> data_of(std::size_t fold) const {
    return store(fold).get(0, fold_bytes_, [&] {
      const Split split = folds_[fold];
      FoldData cut{{split.train, data_->subset(split.train)}, {split.test, data_->subset(split.test)}, {}};
      if (!classes_.empty()) cut.train_classes = classes_of(as_span(cut.train.data.y));
      return cut;
    });
  }

  // `cut` is `data_of(fold)`. With `watch`, the estimator is fitted in rounds, and abandoned once that returns true.
  FoldResult fit(const void* estimator, std::size_t fold, const FoldData& cut, const WatchRound& watch = {}) const {
    const Stopwatch stopwatch;
    FoldResult result;
    if (watch) {
      result.model = type_.fit_in_rounds(
          estimator, cut.train.data, store(fold),
          [&](std::int64_t round, const void* model) { return result.abandoned = watch(round, model); });
      if (result.abandoned) return result;
    } else {
      result.model = type_.fit(estimator, cut.train.data, store(fold));
    }
    result.fit_seconds = stopwatch.seconds();
    result.predictions = predict(result.model.get(), cut, cut.test);
    result.score_seconds = stopwatch.seconds() - result.fit_seconds;
    return result;
  }

  // For a model that was fitted on `cut`, of which `part` is one side.
  Predictions predict(const void* model, const FoldData& cut, const Part& part) const {
    Predictions predictions = predictor_.predict(model, part.data, part.rows, cut.train_classes, classes_);
    predictions.class_names = data_->class_names;  // which outlive the fold's copy
    return predictions;
  }

  // All folds in one fit, if they leave one out and the estimator has such a shortcut for the requested outputs.
  std::optional<LeftOutFit> leave_one_out(const void* estimator) const {
    if (type_.leave_one_out == nullptr || !leaves_one_out()) return std::nullopt;
    const Stopwatch stopwatch;
    try {
      LeftOut outputs = type_.leave_one_out(estimator, *data_, store(folds_.size()));
      if (!predictor_.can_read(outputs, *data_, classes_.size())) return std::nullopt;
      return LeftOutFit{std::move(outputs), stopwatch.seconds()};
    } catch (const Error&) {  // fold by fold, it either works or fails in the usual way
      return std::nullopt;
    }
  }

  // One fold of such a fit. It has no model.
  FoldResult read(const LeftOutFit& left_out, std::size_t fold) const {
    return {.predictions = predictor_.read(left_out.outputs, *data_, to_index(fold), classes_),
            .fit_seconds = left_out.seconds / to_double(folds_.size())};
  }

 private:
  struct Stores {
    std::mutex mutex;
    std::vector<std::unique_ptr<SharedWork>> by_fold;  // and then one for the whole data
  };

  bool leaves_one_out() const { return folds_.is_one_for_each_row_of(*data_); }

  // Made on first use, since leaving one out has a fold for each row, and may need the store of none.
  SharedWork& store(std::size_t fold) const {
    const std::scoped_lock lock(stores_->mutex);
    std::unique_ptr<SharedWork>& made = stores_->by_fold[fold];
    if (!made) made = std::make_unique<SharedWork>(sharing_.budget, sharing_.grid);
    return *made;
  }

  const Dataset* data_;
  Folds folds_;
  EstimatorType type_;
  Predictor predictor_;
  std::vector<double> classes_;
  Sharing sharing_;
  std::size_t fold_bytes_;
  std::unique_ptr<Stores> stores_;
};

}  // namespace hone::detail
