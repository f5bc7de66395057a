#pragma once

#include <string>
#include <string_view>

#include <hone/report/html.hpp>
#include <hone/report/html/charts.hpp>
#include <hone/report/html/data.hpp>
#include <hone/report/html/filter.hpp>
#include <hone/report/html/page.hpp>
#include <hone/report/html/parameter_charts.hpp>
#include <hone/report/html/plot.hpp>
#include <hone/report/html/scales.hpp>
#include <hone/report/html/style.hpp>
#include <hone/report/html/table.hpp>
#include <hone/report/html/tip.hpp>
#include <hone/report/html/trials.hpp>
#include <hone/support/config.hpp>
#include <hone/support/write_file.hpp>

namespace hone {

HONE_ON_USE void write_html(const Results& trials, const std::filesystem::path& path) {
  // Users' text reaches the page only as JSON. With no < in it, nothing in it can end its element.
  std::string data;
  for (const char c : detail::json_text(detail::PageData(trials, path.stem().string()).all())) {
    c == '<' ? data.append("\\u003c") : data.append(1, c);
  }
  detail::write_file(path, [&](std::ostream& out) {
    out << R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>hone</title>
<style>)"
        << detail::html_style << R"(</style>
</head>
<body>
<noscript>This report needs JavaScript.</noscript>
<script id="data" type="application/json">)"
        << data << "</script>\n<script>\n'use strict';";
    using namespace detail;
    for (const std::string_view script :
         {html_trials_script, html_scales_script, html_plot_script, html_tip_script, html_charts_script,
          html_parameter_charts_script, html_filter_script, html_table_script, html_page_script})
      out << script;
    out << "</script>\n</body>\n</html>\n";
  });
}

}  // namespace hone
