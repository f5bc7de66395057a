#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <hone/report.hpp>
#include <hone/space.hpp>

#include "support/catch.hpp"

namespace {

hone::Results sample_results(const std::string& error = "no \"memory\",\nsorry") {
  const hone::Space space{hone::param("kind", hone::Choice{"größe", "=b"}),
                          hone::param("value", hone::Real{-1, 1}).when("kind", "=b")};
  hone::History history(hone::Problem{.schema = space.schema()});
  const auto add = [&](const hone::NamedValues& named, const hone::Outcome& outcome) {
    history.finish(history.start(space.schema().locate(named)).number, outcome);
  };
  hone::Extras extras;
  extras.set("folds", std::vector{1.5, 2.5});
  add({{"kind", "größe"}}, {.state = hone::TrialState::complete, .values = {2}, .extras = extras});
  add({{"value", -0.1}}, {.state = hone::TrialState::complete, .values = {1.0 / 3}, .duration = hone::Seconds(1.5)});
  add({{"value", 1}}, {.state = hone::TrialState::failed, .error = error});
  return hone::Results(history);
}

std::string as_csv(const hone::Results& results) {
  std::ostringstream out;
  hone::write_csv(results, out);
  return out.str();
}

}  // namespace

TEST_CASE("trials print as an aligned table") {
  CHECK(hone::table(sample_results()) ==
        "  number  state        value  kind   param.value  seconds  error\n"
        "       0  complete         2  größe                 0.000\n"
        "*      1  complete  0.333333  =b            -0.1    1.500\n"
        "       2  failed              =b               1    0.000  no \"memory\", sorry");
  CHECK(fmt::format("{:1}", sample_results()) ==
        "  number  state        value  kind  param.value  seconds\n"
        "*      1  complete  0.333333  =b           -0.1    1.500");
  CHECK(fmt::format("{}, {}", hone::TrialState::pruned, hone::StopReason::exhausted) ==
        "pruned, every point was tried");
}

TEST_CASE("CSV holds exact numbers, labels and series") {
  CHECK(as_csv(sample_results()) ==
        "number,state,value,kind,param.value,folds.0,folds.1,seconds,error\n"
        "0,complete,2,größe,,1.5,2.5,0,\n"
        "1,complete,0.3333333333333333,'=b,-0.1,,,1.5,\n"
        "2,failed,,'=b,1,,,0,\"no \"\"memory\"\",\nsorry\"\n");
}

TEST_CASE("users' text never becomes a spreadsheet formula") {
  for (const std::string text : {"=1+1", "+1", "-2+3", "@SUM(A1)", "  =1"})
    CHECK(as_csv(sample_results(text)).ends_with(",'" + text + "\n"));
  CHECK(as_csv(sample_results("\t=1")).ends_with(",\"\t'=1\"\n"));
  CHECK(as_csv(sample_results("a;=1")).ends_with(",\"a;'=1\"\n"));
}

TEST_CASE("a CSV file replaces the old one, and a failed write names its cause") {
  const auto path = std::filesystem::current_path() / "report_table_test.csv";
  std::ofstream(path) << std::string(1000, 'x');
  hone::write_csv(sample_results(), path);
  CHECK(std::filesystem::file_size(path) == as_csv(sample_results()).size());
  std::filesystem::remove(path);
  CHECK_THROWS_WITH(hone::write_csv(sample_results(), path / "nowhere.csv"),
                    mentions("nowhere.csv") && mentions("No such file"));
}
