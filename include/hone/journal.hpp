// Keeping a study in a file, and reading it back.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <hone/space/params.hpp>
#include <hone/storage/journal_reader.hpp>
#include <hone/storage/json.hpp>
#include <hone/study/import.hpp>
#include <hone/study/replay.hpp>
#include <hone/study/untyped_trials.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/storage/file.hpp>
#include <hone/storage/journal.hpp>
#endif

namespace hone {

// The trials in a journal's text. `name` is for messages.
inline Trials<Params> parse_trials(std::string_view text, const std::string& name) {
  detail::JournalReader reader(text, name);
  detail::require(reader.header().has_value(), "{} holds no study yet", name);
  return detail::untyped_trials(reader.header()->problem, [&](History& history) {
    detail::Batching batching(history);
    detail::Replay past(batching);
    reader.replay(past);
    batching.release();
    history.exclude(past.exclusions());
  });
}

#if HONE_POSIX
// Reads a journal without changing it, also while a search is writing it. It needs nothing of the space's C++ type.
inline Trials<Params> load_trials(const std::filesystem::path& path) {
  const std::string name = path.string();
  return parse_trials(detail::read_file(detail::open_regular_file(path, O_RDONLY), name, detail::journal_signature),
                      name);
}
#endif

}  // namespace hone
