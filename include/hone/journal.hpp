// Keeping a study in a file, and reading it back.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <hone/core/ledger.hpp>
#include <hone/space/params.hpp>
#include <hone/storage/journal.hpp>
#include <hone/study/import.hpp>
#include <hone/study/trials.hpp>

namespace hone {

// The trials in a journal's text. `name` is for messages.
template <class Json = nlohmann::ordered_json, class P = Params>
Trials<P> parse_trials(std::string_view text, const std::string& name) {
  detail::JournalReader<Json> reader(text, name);
  detail::require(reader.header().has_value(), "{} holds no study yet", name);
  const Problem& problem = reader.header()->problem;
  const auto table = std::make_shared<const detail::ParamTable>(detail::ParamTable{problem.schema});
  Trials<P> trials(problem, [table](const Point& point) { return P(table, point); });
  History history = trials.history();  // empty, but it stores its records as trials
  detail::Ledger ledger(history);
  reader.replay(ledger);
  ledger.release();
  static_cast<Results&>(trials) = Results(std::move(history));
  return trials;
}

// Reads a journal without changing it, also while a search is writing it. It needs nothing of the space's C++ type.
template <class Json = nlohmann::ordered_json, class P = Params>
Trials<P> load_trials(const std::filesystem::path& path) {
  const std::string name = path.string();
  return parse_trials<Json, P>(
      detail::read_file(detail::open_regular_file(path, O_RDONLY), name, detail::journal_signature), name);
}

}  // namespace hone
