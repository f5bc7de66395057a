#pragma once

#include <hone/journal.hpp>
#include <hone/storage/journal_reader.hpp>
#include <hone/study/replay.hpp>
#include <hone/study/untyped_trials.hpp>
#include <hone/support/config.hpp>

#if HONE_POSIX
#include <hone/storage/file.hpp>
#endif

namespace hone {

HONE_INLINE Trials<Params> parse_trials(std::string_view text, const std::string& name) {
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
HONE_INLINE Trials<Params> load_trials(const std::filesystem::path& path) {
  const std::string name = path.string();
  return parse_trials(detail::read_file(detail::open_regular_file(path, O_RDONLY), name, detail::journal_signature),
                      name);
}
#endif

}  // namespace hone
