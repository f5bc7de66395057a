#pragma once

#include <hone/report/format.hpp>
#include <hone/report/summary.hpp>
#include <hone/report/table.hpp>
#include <hone/support/config.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

HONE_INLINE fmt::format_context::iterator format_results(fmt::format_context::iterator out, const Results& trials,
                                                         std::optional<std::size_t> top,
                                                         const std::vector<std::string>& warnings) {
  if (top) return fmt::format_to(out, "{}", table(trials, top));
  out = fmt::format_to(out, "{}{}", trials.history().best() != nullptr ? table(trials, 10) + "\n\n" : "",
                       summary(trials));
  for (const std::string& warning : warnings) out = fmt::format_to(out, "\n{:<12}{}", "Warning", one_line(warning));
  return out;
}

}  // namespace hone::detail
