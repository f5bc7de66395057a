// A table as text, with each kind of column that a real file has.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/data/csv.hpp>
#include <hone/serve.hpp>
#include <hone/support/random.hpp>

struct RawTable {
  // With no classes, the target is a quantity. `untidy` is the share of cells that are missing, unseen or in capitals.
  RawTable(int count, int classes, double untidy, std::uint64_t seed) {
    hone::Rng rng(seed);
    const std::vector<std::string> colours{"blue", "green", "red", "RED", "mauve", "NA"};
    const std::vector<std::string> kinds{"cat", "dog", "emu"};
    for (int row = 0; row < count; ++row) {
      const double size = std::round(100 * rng.normal()) / 100;
      const auto colour = rng.chance(untidy) ? 3 + rng.below(3) : rng.below(3);
      const auto month = 1 + rng.below(12);
      const double signal = size + (colour == 1 ? 1 : 0) + (month > 6 ? 0.5 : -0.5) + 0.3 * rng.normal();
      const int label = row < classes ? row : (signal > 0) + (classes == 3 && signal > 1);
      rows.push_back({rng.chance(untidy) ? "" : fmt::format("{}", size), colours[colour],
                      rng.chance(untidy) ? "null" : fmt::format("{}/{}/2021", row == 0 ? 28 : 1 + rng.below(28), month),
                      fmt::format("{}", rng.below(50)), rng.chance(0.5) ? "on" : "off",
                      classes == 0 ? fmt::format("{:.3f}", signal) : kinds[static_cast<std::size_t>(label)]});
    }
  }

  std::string csv() const {
    std::string text = fmt::format("{}\n", fmt::join(header, ","));
    for (const auto& row : rows) text += fmt::format("{}\n", fmt::join(row, ","));
    return text;
  }

  hone::Dataset data() const { return hone::parse_csv(csv(), {.target = "y", .day_first = true}); }

  std::vector<hone::NamedCell> cells(std::size_t row) const {
    std::vector<hone::NamedCell> named;
    named.reserve(header.size());
    for (std::size_t column = 0; column < header.size(); ++column)
      named.emplace_back(header[column], rows[row][column]);
    return named;
  }

  std::vector<std::string> header{"size", "colour", "day", "count", "switch", "y"};
  std::vector<std::vector<std::string>> rows;
};
