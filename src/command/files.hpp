// What the subcommands share in reading and writing files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include <CLI/CLI.hpp>

#include <hone/data/csv_options.hpp>
#include <hone/support/error.hpp>

namespace command {

// The flags that settle a file whose spelling is in doubt.
inline void add_csv_flags(CLI::App& app, hone::CsvOptions& csv) {
  const std::string group = "Reading CSV";
  // Bound to the optional itself, a flag that is left out would count as false.
  const auto add_choice = [&](const char* names, std::optional<bool>& choice, const char* help) {
    app.add_flag_function(names, [&choice](std::int64_t count) { choice = count > 0; }, help)->group(group);
  };
  add_choice("--day-first,!--month-first", csv.day_first, "How to read 03/04/2020");
  app.add_option_function<char>(
         "--decimal", [&csv](char mark) { csv.decimal = mark; }, "The decimal mark: . or ,")
      ->group(group);
  app.add_option_function<char>(
         "--delimiter", [&csv](char mark) { csv.delimiter = mark; }, "What separates the cells")
      ->group(group);
  add_choice("--header,!--no-header", csv.header, "Whether the first row names the columns");
  app.add_option("--skip-lines", csv.skip_lines, "Lines to pass over at the top")->group(group);
  app.add_option_function<std::vector<std::string>>(
         "--missing", [&csv](const std::vector<std::string>& spellings) { csv.missing = spellings; },
         "A spelling of a missing cell, in place of the usual ones; may be repeated")
      ->allow_extra_args(false)
      ->group(group);
}

// Before any work, so that its time is not lost. An empty path is no file.
inline void check_outputs(std::vector<std::string> inputs, const std::vector<std::string>& outputs) {
  namespace fs = std::filesystem;
  const auto place_of = [](const std::string& path) {
    std::error_code is_a_pipe;
    const fs::path place = fs::weakly_canonical(fs::absolute(path), is_a_pipe);
    return is_a_pipe ? fs::absolute(path) : place;
  };
  for (const std::string& path : outputs) {
    if (path.empty()) continue;
    const fs::path place = place_of(path);
    hone::detail::require(fs::is_directory(place.parent_path()), "cannot write {}: its folder does not exist", path);
    hone::detail::require(!fs::is_directory(place), "cannot write {}: it is a folder", path);
    for (const std::string& other : inputs) {
      std::error_code not_there;  // two names of one file may differ in case, or be hard links
      const bool same = !other.empty() && (place == place_of(other) || fs::equivalent(path, other, not_there));
      hone::detail::require(!same, "writing {} would overwrite {}", path, other);
    }
    inputs.push_back(path);
  }
}

}  // namespace command
