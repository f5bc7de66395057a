// hone's own journal.
#pragma once

#include <filesystem>
#include <memory>

#include <fmt/ranges.h>

#include <hone/core/journal.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Keeps a study in a JSON Lines file as it runs. If the file is there already, the study resumes from it.
struct Journal {
  std::filesystem::path path;

  std::unique_ptr<TrialLog> open(const Problem& problem, const NamedValues& fingerprint, TrialLog& past) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/storage/journal_impl.hpp>
#endif
