// The reference values are pandas'.
#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/data.hpp>
#include <hone/support/random.hpp>

#include "support/catch.hpp"

namespace date_checks {
namespace {

constexpr double march_4 = 1'583'280'000;  // of 2020
constexpr double christmas = 1'608'854'400;
constexpr double afternoon = 49'530;  // 13:45:30

std::string table_of(const std::vector<std::string>& cells) {
  std::string text = "when,y\n";
  for (const std::string& cell : cells) text += '"' + cell + "\",1\n";
  return text;
}

hone::Dataset column_of(const std::vector<std::string>& cells, std::optional<bool> day_first = {}) {
  return hone::parse_csv(table_of(cells), {.target = "y", .day_first = day_first});
}

TEST_CASE("a date is the same in each of its usual spellings") {
  const std::string text =
      GENERATE(as<std::string>{}, "2020-12-25", "2020/12/25", "2020.12.25", "25/12/2020", "25.12.2020", "25-12-2020",
               "25.12.20", "25. 12. 2020", "12/25/2020", "12/25/20", "25 Dec 2020", "25-Dec-20", "25DEC2020",
               "Dec 25, 2020", "Dec. 25 2020", "December 25th, 2020", "Friday, 25 December 2020", "2020-Dec-25",
               "2020-12-25T00:00:00Z", "20201225T000000", "2020-12-25 12:00 AM", "2020-12-24 24:00",
               "2020\xE5\xB9\xB4"
               "12\xE6\x9C\x88"
               "25\xE6\x97\xA5");
  CAPTURE(text);
  const hone::Dataset data = column_of({text});
  CHECK((data.columns[0].is_date && !data.columns[0].is_categorical()));
  CHECK(data.x(0) == christmas);
}

TEST_CASE("a time of day is read with its date, in UTC") {
  const std::string text =
      GENERATE(as<std::string>{}, "2020-03-04 13:45:30", "2020-03-04T13:45:30", "2020-03-04T13:45:30.000Z",
               "2020-03-04 15:45:30+02:00", "2020-03-04 08:15:30 -0530", "2020-03-04 14:45:30+01", "20200304T134530Z",
               "2020-03-04 13:45:30 UTC", "2020-03-04 13:45:30 CET", "Wed, 04 Mar 2020 13:45:30 GMT",
               "Mar 4, 2020, 1:45:30 PM", "Wed Mar  4 13:45:30 2020", "Wed Mar 04 14:45:30 +0100 2020");
  CAPTURE(text);
  CHECK(column_of({text}).x(0) == march_4 + afternoon);
}

TEST_CASE("fractions, old dates, months alone and times alone") {
  CHECK(column_of({"2020-03-04 00:00:01.25"}).x(0) == march_4 + 1.25);
  CHECK(column_of({"1969-07-20 20:17:40"}).x(0) == -14'182'940);
  CHECK(column_of({"31/12/99"}).x(0) == 946'598'400);
  CHECK(column_of({"2021-01", "Jan 2021", "01/2021"}).x.isConstant(1'609'459'200, 0));
  CHECK(column_of({"13:45:30", "1:45:30 pm"}).x.isConstant(afternoon, 0));
}

TEST_CASE("codes, versions and scores that look somewhat like dates stay categories") {
  using Cells = std::vector<std::string>;
  for (const Cells& cells :
       {Cells{"1.2.10", "1.3.11"}, Cells{"2011-12", "2012-13"}, Cells{"12:30", "45:10"}, Cells{"May", "June"},
        Cells{"10-20", "20-30"}, Cells{"40-47-84", "20-00-00"}, Cells{"A4", "B5", "2020-03-04"}, Cells{"Mon", "Tue"},
        Cells{"3 May Street", "4 High St"}}) {
    CAPTURE(cells);
    const hone::ColumnInfo column = column_of(cells).columns[0];
    CHECK((column.is_categorical() && !column.is_date));
  }
  CHECK(column_of({"20200304"}).x(0) == 20'200'304);
  CHECK(
      hone::parse_csv(table_of({"2020-03-04"}), {.target = "y", .categorical = {"when"}}).columns[0].is_categorical());
  CHECK(hone::parse_csv(table_of({"2020-03-04"}), {.target = "when"}).class_names.size() == 1);
}

TEST_CASE("the column settles whether the day or the month comes first, or else the user must") {
  CHECK(column_of({"04/03/2020", "25/12/2020"}).x(0) == march_4);
  CHECK(column_of({"03/04/2020", "12/25/2020"}).x(0) == march_4);
  CHECK(column_of({"04/03/2020"}, true).x(0) == march_4);
  CHECK(column_of({"3/4/20"}, false).x(0) == march_4);
  CHECK(column_of({"01/01/2021"}).x(0) == 1'609'459'200);
  CHECK_THROWS_WITH(column_of({"01/01/2020", "04.03.2020"}),
                    mentions("line 3, column 1 ('when'): '04.03.2020' could have the day or the month first") &&
                        mentions("`day_first`"));
  CHECK_THROWS_WITH(column_of({"25/12/2020", "12/25/2020"}), mentions("line 3") && mentions("another order"));
  CHECK_THROWS_WITH(column_of({"25/12/2020"}, false), mentions("the order that `day_first` names"));
}

TEST_CASE("among dates, a gap is missing and anything else is an error") {
  const hone::Dataset gaps = column_of({"2020-03-04", "", "NA", "NaT", "-", "0000-00-00 00:00:00"});
  CHECK(std::count_if(gaps.x.data(), gaps.x.data() + gaps.x.size(), hone::is_nan) == 5);
  CHECK_THROWS_WITH(column_of({"2020-03-04", "2020-02-30"}), mentions("line 3") && mentions("is not a date"));
  CHECK_THROWS_WITH(column_of({"never", "2020-03-04", "2020-03-05"}), mentions("'never' is not a date"));
  CHECK_THROWS_WITH(column_of({"2020-03-04", "13:45"}), mentions("'13:45' is a time or a month alone"));
  const hone::Dataset own =
      hone::parse_csv(table_of({"2020-03-04", "9999-12-31"}), {.target = "y", .missing = {{"9999-12-31"}}});
  CHECK(hone::is_nan(own.x(1)));
  CHECK(hone::is_nan(hone::parse_csv_like(own, "when\n9999-12-31\n").x(0)));
}

TEST_CASE("a second file has the order of the first, unless its own dates show another") {
  const hone::Dataset european = column_of({"25/12/2020"});
  CHECK(hone::parse_csv_like(european, "when\n04/03/2020\n").x(0) == march_4);
  CHECK(hone::parse_csv_like(european, "when\n2020-03-04\n").x(0) == march_4);
  CHECK(hone::parse_csv_like(european, "when\n03/04/2020\n12/25/2020\n").x(0) == march_4);
  CHECK_THROWS_WITH(hone::parse_csv_like(column_of({"2020-12-25"}), "when\n04/03/2020\n"), mentions("`day_first`"));
  CHECK_THROWS_WITH(hone::parse_csv_like(european, "when\n43894\n"), mentions("'43894' is not a date"));
  CHECK(hone::recode_like(european, column_of({"2020-03-04"})).x(0) == march_4);
  CHECK_THROWS_WITH(hone::recode_like(european, column_of({"7"})), mentions("holds numbers, but it held dates"));
}

TEST_CASE("random moments read back from each way of writing them") {
  hone::Rng rng(1);
  for (const char* const pattern :
       {"{0}-{1:02}-{2:02}T{3:02}:{4:02}", "{2}/{1}/{0} {3}:{4:02}", "{1}/{2}/{0} {3}:{4:02}"}) {
    std::vector<std::string> cells;
    Eigen::VectorXd expected(300);
    for (double& seconds : expected) {
      const auto minutes = static_cast<int>(rng.below(60'000'000)) - 20'000'000;
      const std::chrono::sys_time<std::chrono::minutes> moment{std::chrono::minutes(minutes)};
      const auto day = std::chrono::floor<std::chrono::days>(moment);
      const std::chrono::year_month_day date(day);
      cells.push_back(fmt::format(fmt::runtime(pattern), int(date.year()), unsigned(date.month()), unsigned(date.day()),
                                  (moment - day).count() / 60, (moment - day).count() % 60));
      seconds = 60.0 * minutes;
    }
    CHECK(column_of(cells).x == expected);
  }
}

TEST_CASE("a category that differs only in case from one known category is that one") {
  const hone::Dataset first = column_of({"M\xC3\xBCnchen", "ab", "AB", "\xD0\x9A\xD0\xB8\xD1\x97\xD0\xB2", "a_b"});
  const std::string second = table_of({"M\xC3\x9CNCHEN", "AB", "\xD0\x9A\xD0\x98\xD0\x87\xD0\x92", "Ab", "a b"});
  for (const hone::Dataset& read :
       {hone::parse_csv_like(first, second), hone::recode_like(first, hone::parse_csv(second, {.target = "y"}))}) {
    CHECK((read.x(0) == first.x(0) && read.x(1) == first.x(2) && read.x(2) == first.x(3)));
    CHECK((hone::is_nan(read.x(3)) && hone::is_nan(read.x(4))));
  }
}

}  // namespace
}  // namespace date_checks
