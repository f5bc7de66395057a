// Keeping a study in a file, and reading it back.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <hone/space/params.hpp>
#include <hone/study/import.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/storage/journal.hpp>
#endif

namespace hone {

// The trials in a journal's text. `name` is for messages.
Trials<Params> parse_trials(std::string_view text, const std::string& name);

#if HONE_POSIX
// Reads a journal without changing it, also while a search is writing it. It needs nothing of the space's C++ type.
Trials<Params> load_trials(const std::filesystem::path& path);
#endif

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/journal_impl.hpp>
#endif
