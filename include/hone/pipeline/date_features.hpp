// Features from columns of dates: a trend, parts of the calendar, and the time between two columns.
#pragma once

#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The other columns come first, as they were, and then the features. A missing date gives missing features.
struct DateFeatures {
  static constexpr bool keeps_categories = true;

  bool trend = true;        // the days since the earliest date in training
  bool calendar = true;     // month, day of the year, day of the month, weekday and hour, each if it varies in training
  bool cyclic = false;      // each of those as a sine and a cosine, so that December lies next to January
  bool differences = true;  // the days between two columns of dates

  // Saved models hold these two by their numbers, so a new one goes at the end.
  enum class Part { trend, difference, month, day_of_year, day_of_month, weekday, hour };
  enum class Wave { none, sine, cosine };

  struct Feature {
    Eigen::Index column = 0;
    Part part = Part::trend;
    Wave wave = Wave::none;
    double origin = 0;       // of a trend, in seconds
    Eigen::Index other = 0;  // the column that a difference subtracts
  };

  struct Model {
    Eigen::Index inputs = 0;
    Rows passed{};  // the columns that hold no dates
    std::vector<Feature> features{};

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    Columns columns(const Columns& input) const;
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/date_features_impl.hpp>
#endif
