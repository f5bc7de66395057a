// The reference values are pandas'.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <hone/data.hpp>
#include <hone/models.hpp>
#include <hone/pipeline.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"

namespace date_feature_checks {
namespace {

using Names = std::vector<std::string>;

Names names_of(const hone::Columns& columns) {
  Names names;
  for (const hone::ColumnInfo& column : columns) names.push_back(column.name);
  return names;
}

const hone::Dataset& orders() {
  static const hone::Dataset data = hone::parse_csv(
      "sent,kind,paid,y\n2024-02-29 06:30,a,2024-03-01,1\n1969-07-20 00:00,b,,2\n2020-12-25 12:00,c,2024-03-08,3\n",
      {.target = "y"});
  return data;
}

TEST_CASE("dates become a trend, the calendar parts that vary, and differences") {
  const hone::Transformed made = hone::fit_transform(hone::DateFeatures{}, orders());
  CHECK(names_of(made.columns) == Names{"kind", "sent trend", "sent month", "sent day of year", "sent day",
                                        "sent weekday", "sent hour", "paid trend", "paid day of year", "paid day",
                                        "paid minus sent"});
  CHECK(made.columns[0] == orders().columns[1]);
  CHECK(made.x.row(0).isApprox(Eigen::RowVectorXd{{0, 19'947 + 6.5 / 24, 2, 60, 29, 4, 6.5, 0, 61, 1, 17.5 / 24}}));
  CHECK(made.x.row(1).head(7) == Eigen::RowVectorXd{{1, 0, 7, 201, 20, 7, 0}});
  CHECK(made.x.row(1).tail(4).unaryExpr(&hone::is_nan).all());
  CHECK(made.x.row(2).segment(2, 6) == Eigen::RowVectorXd{{12, 360, 25, 5, 12, 7}});
}

TEST_CASE("cyclic parts lie on a circle, and each kind of feature can be switched off") {
  const hone::Transformed made =
      hone::fit_transform(hone::DateFeatures{.trend = false, .cyclic = true, .differences = false}, orders());
  CHECK((made.columns[1].name == "sent month sine" && made.columns[2].name == "sent month cosine"));
  CHECK((made.x(0, 1) == Approx(std::sin(std::numbers::pi / 3)) && made.x(2, 2) == Approx(1)));
  CHECK(names_of(hone::fit_transform(hone::DateFeatures{.calendar = false}, orders()).columns) ==
        Names{"kind", "sent trend", "paid trend", "paid minus sent"});
}

TEST_CASE("a column holds dates until a step changes its numbers") {
  const auto dates_after = [](const auto& step) {
    return std::ranges::count_if(hone::fit_transform(step, orders()).columns, &hone::ColumnInfo::is_date);
  };
  CHECK(dates_after(hone::Chain{hone::Imputer{}, hone::OneHotEncoder{}, hone::VarianceThreshold{}}) == 2);
  CHECK(dates_after(hone::OrdinalEncoder{}) == 2);
  CHECK(dates_after(hone::StandardScaler{}) == 0);
  CHECK(dates_after(hone::Binarizer{}) == 0);
  CHECK(dates_after(hone::DateFeatures{}) == 0);
}

TEST_CASE("a model of one year's season, week and growth holds for the next year") {
  const auto year_of = [](int year) {
    std::string text = "day,y\n";
    for (int i = 0; i < 365; ++i) {
      const auto day = std::chrono::sys_days(std::chrono::year(year) / 1 / 1) + std::chrono::days(i);
      const std::chrono::year_month_day date(day);
      const double season = 10 * std::cos(2 * std::numbers::pi * i / 365);
      const double week = 3 * std::sin(2 * std::numbers::pi * std::chrono::weekday(day).c_encoding() / 7);
      text += fmt::format("{}/{}/{},{}\n", unsigned(date.day()), unsigned(date.month()), year,
                          season + week + 0.01 * (i + 365 * (year - 2021)));
    }
    return hone::parse_csv(text, {.target = "y"});
  };
  const auto space = hone::pipeline_space(
      hone::step("dates", hone::Space{hone::param("cyclic", &hone::DateFeatures::cyclic, hone::Bool{})}),
      hone::step("model", hone::Ridge{1e-3}));
  const auto search = hone::tune(space, year_of(2021), hone::RootMeanSquaredError{});
  CHECK(search.score(year_of(2022)) < 0.2);
}

}  // namespace
}  // namespace date_feature_checks
