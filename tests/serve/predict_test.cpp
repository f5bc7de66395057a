#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <hone/automl.hpp>
#include <hone/data.hpp>
#include <hone/serve.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"
#include "support/raw_table.hpp"

namespace predict_checks {
namespace {

using Names = std::vector<std::string>;
using Gaps = std::vector<hone::ColumnGaps>;

// A model whose prediction is the number that its one column is read as, or -7 if that is missing.
hone::SavedModel echo_of(const std::string& cells, const hone::CsvOptions& options = {.target = "y"}) {
  const hone::Dataset data = hone::parse_csv("the cell;y\n" + cells, options);
  const hone::PipelineModel<hone::LinearRegressionModel> model{
      {{hone::Imputer::Model{{-7}}}}, {Eigen::VectorXd::Ones(1)}, data};
  return hone::SavedModel(hone::model_bytes(model));
}

double read_as(const hone::SavedModel& echo, const auto& cell) { return echo.predict({{"the cell", cell}}).value; }

TEST_CASE("a raw cell is read as a file's would be, or refused by its column") {
  const hone::SavedModel numbers = echo_of("1;0\n2;1\n");
  CHECK((read_as(numbers, " 1.5 ") == 1.5 && read_as(numbers, "1,5") == 1.5 && read_as(numbers, "1,234.5") == 1234.5));
  CHECK((read_as(numbers, "1.234") == 1.234 && read_as(numbers, 3) == 3 && read_as(numbers, 0.25F) == 0.25));
  CHECK((read_as(numbers, "") == -7 && read_as(numbers, "N/A") == -7 && read_as(numbers, hone::not_a_number) == -7));
  CHECK_THROWS_WITH(read_as(numbers, "1,234"), mentions("column 'the cell': '1,234' could hold a decimal mark"));
  CHECK_THROWS_WITH(read_as(numbers, "12%"), mentions("column 'the cell': '12%' is not a finite number"));
  CHECK_THROWS_WITH(numbers.predict(Names{"the cell"}, {{"1"}, {"inf"}}), mentions("row 1, column 'the cell'"));
  CHECK_THROWS_WITH(numbers.predict(Names{"the cell"}, {{"1", "2"}}), mentions("row 0 has 2 cells"));

  const hone::SavedModel own = echo_of("1;0\n-999;1\n", {.target = "y", .missing = {{"-999"}}});
  CHECK((read_as(own, "-999") == -7 && read_as(own, -999) == -7 && read_as(own, "") == -7 && read_as(own, 4) == 4));
}

TEST_CASE("a raw date has the order that its column had in training") {
  constexpr double march_4 = 1'583'280'000;
  const hone::SavedModel european = echo_of("25/12/2020;0\n");
  CHECK((read_as(european, "04/03/2020") == march_4 && read_as(european, "2020-03-04") == march_4));
  CHECK((read_as(european, march_4) == march_4 && read_as(european, "NaT") == -7));
  CHECK_THROWS_WITH(read_as(european, "12/25/2020"), mentions("another order than the dates in training"));
  CHECK_THROWS_WITH(read_as(european, "soon"), mentions("'soon' is not a date"));
  const hone::SavedModel iso = echo_of("2020-12-25;0\n");
  CHECK(read_as(iso, "12/25/2020") == read_as(iso, "25/12/2020"));
  CHECK_THROWS_WITH(read_as(iso, "04/03/2020"), mentions("could have the day or the month first"));
}

TEST_CASE("unseen categories and missing cells are counted by column") {
  const hone::SavedModel model =
      echo_of("3;0\nNa;0\nParis;1\n", {.target = "y", .categorical = {0}, .missing = {{"?"}}});
  CHECK((read_as(model, "Paris") == 2 && read_as(model, "PARIS") == 2 && read_as(model, 3) == 0));
  CHECK(model.predict({{"the cell", "paris"}}).gaps.empty());
  CHECK(model.predict({{"the cell", "Rome"}}).gaps == Gaps{{"the cell", 0, 1}});
  CHECK(model.predict(Names{"the cell"}, {{"Rome"}, {""}, {"Oslo"}, {"?"}, {"na"}, {"Rome"}}).gaps ==
        Gaps{{"the cell", 2, 3}});

  const auto ridge = hone::fit(hone::Ridge{}, hone::parse_csv("a,b,y\n1,p,1\n2,q,5\n4,q,6\n", {.target = "y"}));
  CHECK_THROWS_WITH(hone::SavedModel(hone::model_bytes(ridge)).predict({{"a", 1}, {"b", "r"}}),
                    mentions("missing cells or unseen categories in 'b'"));
}

TEST_CASE("columns are found by name, and only those that the model uses are needed") {
  const hone::Dataset data = hone::parse_csv("noise,petal_size,y\n1,1,01\n1,2,01\n1,8,2.50\n1,9,2.50\n",
                                             {.target = "y", .categorical = {"y"}});
  const hone::SavedModel stump(hone::model_bytes(hone::fit(hone::DecisionTreeClassifier{.max_depth = 1}, data)));
  CHECK(stump.required_columns() == Names{"petal_size"});
  CHECK(stump.predict({{"other", "x"}, {"Petal Size", 9}, {"noise", "junk"}}).label == "2.50");
  CHECK(stump.predict({{"PETAL_SIZE", 9}, {"petal_size", 1}}).label == "01");
  CHECK(stump.predict(std::map<std::string, std::string>{{"petal_size", "1"}}).probabilities == Eigen::Vector2d{1, 0});
  CHECK_THROWS_WITH(stump.predict({{"noise", 1}}), mentions("also needs 'petal_size'"));
  CHECK_THROWS_WITH(stump.predict({{"petal_size", 1}, {"petal_size", 9}}), mentions("'petal_size' is given twice"));
  CHECK(stump.predict(Names{"petal_size"}, {}).values.size() == 0);
}

TEST_CASE("a model of a bare matrix has numbered columns and classes") {
  const hone::Dataset& iris = datasets::iris();
  const auto fitted = hone::Svc{}.fit(iris.x, 2 * iris.y);
  const hone::SavedModel saved(hone::model_bytes(fitted));
  CHECK(saved.required_columns() == Names{"column1", "column2", "column3", "column4"});
  CHECK((saved.class_names() == Names{"0", "2", "4"} && !saved.has_probabilities()));
  CHECK(saved.predict(hone::Dataset{.x = iris.x}).values == fitted.predict(iris.x));
  CHECK_THROWS_WITH(saved.predict(hone::Dataset{.x = iris.x}, {.probabilities = true}), mentions("no probabilities"));
  CHECK_THROWS_WITH(saved.predict(hone::Dataset{.x = iris.x.leftCols(2)}), mentions("x has 2 columns"));
  CHECK_THROWS_WITH(saved.predict(hone::Dataset{.x = iris.x.leftCols(2), .columns = saved.layout().columns}),
                    mentions("describes 4 columns, but x has 2"));
}

TEST_CASE("the results of tune and of automl are saved as they are") {
  const hone::Dataset& iris = datasets::iris();
  const auto search = hone::tune(hone::ready_space<hone::KnnClassifier>(iris), iris, {.max_trials = 3});
  CHECK(hone::SavedModel(hone::model_bytes(search)).predict(iris).values == search.predict(iris));

  RawTable table(80, 2, 0.1, 3);
  table.header.emplace_back("id");
  for (int number = 0; auto& row : table.rows) row.push_back(fmt::format("customer {}", number++));
  const hone::AutoMlResult result = hone::automl(table.data(), {.max_time = hone::Seconds(600), .max_trials = 6});
  CHECK_THAT(result.warnings.back(), mentions("'day' holds dates"));
  const std::string bytes = hone::model_bytes(result);
  CHECK(bytes.find("customer") == std::string::npos);
  const hone::SavedModel saved(bytes);
  CHECK(std::ranges::count(saved.required_columns(), "id") == 0);
  CHECK(saved.predict(table.header, table.rows).values == result.predict(table.data()));
}

TEST_CASE("saved trees tell a missing cell from the largest and the lowest number") {
  constexpr double largest = std::numeric_limits<double>::max();
  const hone::Dataset data{.x = Eigen::Vector4d{1, 1, hone::not_a_number, hone::not_a_number},
                           .y = Eigen::Vector4d{5, 5, 9, 9}};
  const hone::SavedModel saved(hone::model_bytes(hone::fit(hone::DecisionTreeRegressor{}, data)));
  CHECK(saved.predict(hone::Dataset{.x = Eigen::Vector3d{largest, -largest, hone::not_a_number}}).values ==
        Eigen::Vector3d{5, 5, 9});
}

TEST_CASE("a thousand classes are predicted in blocks, with the same result") {
  hone::Dataset data{.x = datasets::noise(1000, 2, 1), .y = Eigen::VectorXd::LinSpaced(1000, 0, 999)};
  const auto model = hone::fit(hone::Ensemble<hone::TaskKind::classification>{{{1, hone::KnnClassifier{1}}}}, data);
  Eigen::MatrixXd x = data.x.replicate(5, 1);
  CHECK(model.predict(x) == data.y.replicate(5, 1));
  x(4500, 1) = hone::not_a_number;
  CHECK_THROWS_WITH(model.predict(x), mentions("counting rows from row 4184") && mentions("in row 316"));
}

TEST_CASE("many threads predict with one model", "[threads]") {
  const hone::SavedModel model = hone::load_model(HONE_TESTS_DIR "/serve/version1.hone");
  RawTable table(40, 3, 0.4, 4);
  const Eigen::VectorXd expected = hone::load_model(HONE_TESTS_DIR "/serve/version1.hone").predict(table.data()).values;
  table.header[0] = "SIZE";
  std::atomic<int> agreed = 0;
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (Eigen::Index row = 0; row < expected.size(); ++row)
        agreed += model.predict(table.cells(static_cast<std::size_t>(row))).value == expected[row] ? 1 : 0;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(agreed == 4 * 40);
}

}  // namespace
}  // namespace predict_checks
