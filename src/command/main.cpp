#include <cstdio>
#include <exception>

#include <fmt/format.h>

#include "commands.hpp"

int main(int count, char** arguments) try {
  CLI::App app("Finds models for tables, predicts with them, and reports on searches.", "hone");
  app.set_version_flag("--version", HONE_VERSION);
  app.require_subcommand(1);
  command::add_automl(app);
  command::add_predict(app);
  command::add_report(app);
  CLI11_PARSE(app, count, arguments);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 1;
}
