// The subcommands of `hone`. Each adds its flags, and runs once they are parsed.
#pragma once

#include <CLI/CLI.hpp>

namespace command {

void add_automl(CLI::App& app);
void add_predict(CLI::App& app);
void add_report(CLI::App& app);

}  // namespace command
