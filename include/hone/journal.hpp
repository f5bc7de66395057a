// Keeping a study in a file, and reading it back.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <hone/core/on_use.hpp>
#include <hone/space/params.hpp>
#include <hone/storage/journal_reader.hpp>
#include <hone/storage/json.hpp>
#include <hone/study/import.hpp>
#include <hone/study/recovery.hpp>
#include <hone/study/untyped_trials.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/storage/file.hpp>
#include <hone/storage/journal.hpp>
#endif

namespace hone {

// The trials in a journal's text. `name` is for messages.
template <class Json = nlohmann::ordered_json, class P = Params>
Trials<P> parse_trials(std::string_view text, const std::string& name) {
  detail::JournalReader<Json> reader(text, name);
  detail::require(reader.header().has_value(), "{} holds no study yet", name);
  return detail::untyped_trials<P>(reader.header()->problem, [&](History& history) {
    detail::Ledger ledger(history);
    detail::Replay<Later<OnUse, P>> past(history, ledger);
    reader.replay(past);
    ledger.release();
    history.exclude(past.stored_exclusions());
  });
}

#if HONE_POSIX
// Reads a journal without changing it, also while a search is writing it. It needs nothing of the space's C++ type.
template <class Json = nlohmann::ordered_json, class P = Params>
Trials<P> load_trials(const std::filesystem::path& path) {
  const std::string name = path.string();
  return parse_trials<Json, P>(
      detail::read_file(detail::open_regular_file(path, O_RDONLY), name, detail::journal_signature), name);
}
#endif

}  // namespace hone
