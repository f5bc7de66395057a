// hone report: turns a journal, also one that is still being written, into an HTML page.
#include <filesystem>
#include <memory>
#include <string>

#include <fmt/format.h>

#include <hone/journal.hpp>
#include <hone/report.hpp>

#include "commands.hpp"
#include "files.hpp"

namespace command {
namespace {

struct ReportRequest {
  std::string journal;
  std::string output;
};

void write_report(const ReportRequest& request) {
  const std::string output = request.output.empty()
                                 ? std::filesystem::path(request.journal).replace_extension(".html").string()
                                 : request.output;
  check_outputs({request.journal}, {output});
  const auto trials = hone::load_trials(request.journal);
  hone::write_html(trials, output);
  fmt::print("{}\n\nWrote {}\n", trials, output);
}

}  // namespace

void add_report(CLI::App& app) {
  const auto request = std::make_shared<ReportRequest>();
  CLI::App& report = *app.add_subcommand("report", "Writes an HTML report of a search");
  report.add_option("JOURNAL", request->journal, "A hone journal")->required();
  report.add_option("-o,--output", request->output, "Where to write; by default beside the journal, ending in .html");
  report.callback([request] { write_report(*request); });
}

}  // namespace command
