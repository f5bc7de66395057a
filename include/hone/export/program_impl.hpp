#pragma once

#include <cstddef>

#include <hone/estimator/cpp_text.hpp>
#include <hone/export/program.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

inline constexpr const char* exported_program =
    R"(// Written by hone. `PROGRAM TRAIN.csv TEST.csv` fits the model on the first file and prints predictions for the second.
// Build it with hone, Eigen and fmt: c++ -std=c++20 -O2 FILE.cpp -lfmt{link}
#include <exception>
#include <iostream>

#include <hone/automl/baseline.hpp>
#include <hone/automl/predictions.hpp>
#include <hone/data.hpp>
#include <hone/models.hpp>
{include}#include <hone/pipeline.hpp>
#include <hone/surrogates/gp_regressor.hpp>

// The columns in their order, and the codes of their categories.
hone::Dataset make_layout() {{
  hone::Dataset layout;
{layout}  return layout;
}}

auto make_estimator() {{
  return {estimator};
}}

int main(int count, char** arguments) try {{
  if (count != 3) throw hone::Error("give a training file and a test file");
  const hone::Dataset layout = make_layout();
  const hone::Dataset train =
      hone::read_csv_like(layout, arguments[1], {{.target = layout.target_name, {roles}.skip_unlabelled = true}});
  const hone::Dataset test = hone::read_csv_like(layout, arguments[2]);
  hone::write_predictions(hone::fit(make_estimator(), train).predict(test.x), train, std::cout);
  return std::cout.flush() ? 0 : 1;
}} catch (const std::exception& error) {{
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}}
)";

// The body of make_layout() in that program.
inline std::string layout_statements(const Dataset& layout) {
  std::string text;
  for (std::size_t i = 0; i < to_size(layout.x.cols()); ++i) {
    const ColumnInfo column =
        i < layout.columns.size() ? layout.columns[i] : ColumnInfo{fmt::format("column{}", i + 1)};
    text += fmt::format("  layout.columns.push_back({});\n", *cpp_struct("", column));
  }
  text += fmt::format("  layout.target_name = {};\n",
                      cpp_literal(layout.target_name.empty() ? "target" : layout.target_name));
  if (!layout.class_names.empty()) text += fmt::format("  layout.class_names = {};\n", *cpp_of(layout.class_names));
  return text;
}

}  // namespace detail

HONE_INLINE std::string cpp_program(const AnyEstimator& estimator, const Dataset& like, const ExportOptions& options) {
  const CppText text = estimator.cpp();
  detail::require(text.has_value(), "a step or model cannot be written as C++: it has no cpp() and no to_cpp");
  detail::require(like.weights.size() == 0 || options.weights,
                  "the data has weights: name their column in ExportOptions");
  detail::require(like.groups.empty() || options.groups, "the data has groups: name their column in ExportOptions");
  std::string roles;
  if (options.weights) roles += fmt::format(".weights = {}, ", detail::cpp_literal(*options.weights));
  if (options.groups) roles += fmt::format(".groups = {}, ", detail::cpp_literal(*options.groups));
  std::string link;
  std::string include;
  if (text->find("hone::Lightgbm") != std::string::npos) {
    link += " -l_lightgbm";
    include += "#include <hone/models/lightgbm.hpp>\n";
  }
  if (text->find("hone::Xgboost") != std::string::npos) {
    link += " -lxgboost";
    include += "#include <hone/models/xgboost.hpp>\n";
  }
  return fmt::format(detail::exported_program, fmt::arg("link", link), fmt::arg("include", include),
                     fmt::arg("layout", detail::layout_statements(like)), fmt::arg("estimator", *text),
                     fmt::arg("roles", roles));
}

}  // namespace hone
