#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include <hone/report/columns.hpp>
#include <hone/report/table.hpp>
#include <hone/schema/brief.hpp>
#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>

namespace hone {
namespace detail {

// In terminal cells. fmt knows them, and shows it by how much it pads.
inline std::size_t text_width(const std::string& text) {
  return 2 * text.size() - fmt::format("{:{}}", text, text.size()).size();
}

// The trials of the best `fronts` Pareto fronts, in order.
inline std::vector<std::size_t> by_front(const Results& results, std::size_t fronts) {
  std::vector<std::size_t> numbers;
  for (const auto& front : results.fronts(fronts)) numbers.insert(numbers.end(), front.begin(), front.end());
  return numbers;
}

HONE_INLINE std::vector<std::size_t> winners(const Results& results) {
  return results.has_best() ? std::vector{results.history().best()->number} : by_front(results, 1);
}

// A header and the given trials, the best or the Pareto front marked with a star. Columns with nothing in them are left
// out.
inline std::string format_table(const Results& results, std::span<const std::size_t> numbers) {
  const History& history = results.history();
  std::vector<std::string> lines(numbers.size() + 1, " ");
  std::vector<std::size_t> starred = winners(results);
  std::ranges::sort(starred);
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    if (std::ranges::binary_search(starred, numbers[row])) lines[row + 1] = "*";
  }
  for (const Column& column : trial_columns(results, false)) {
    std::vector<std::string> cells{one_line(column.name)};
    bool used = numbers.empty();
    bool text = false;
    for (const std::size_t number : numbers) {
      const std::optional<Value> cell = column.cell(history[number]);
      used = used || cell;
      text = text || (cell && cell->is_text());
      cells.push_back(!cell                      ? ""
                      : column.name == "seconds" ? fmt::format("{:.3f}", *cell->as<double>())
                                                 : brief(*cell));
    }
    if (!used) continue;
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, text_width(cell));
    for (std::size_t row = 0; row < cells.size(); ++row) {
      lines[row] += text ? fmt::format(" {:<{}} ", cells[row], width) : fmt::format(" {:>{}} ", cells[row], width);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace detail

HONE_INLINE std::string table(const Results& trials, std::optional<std::size_t> top) {
  std::vector<std::size_t> numbers;
  if (top) {
    numbers = trials.history().objectives() > 1 ? detail::by_front(trials, *top) : trials.history().top(*top);
    numbers.resize(std::min(*top, numbers.size()));
  } else {
    numbers.resize(trials.size());
    std::iota(numbers.begin(), numbers.end(), std::size_t{0});
  }
  return detail::format_table(trials, numbers);
}

}  // namespace hone
