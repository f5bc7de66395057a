// The type of the option `journal`.
#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <utility>

#include <hone/core/journal.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/storage/journal.hpp>
#endif

namespace hone {

// Any journal, or by default none.
class AnyJournal {
 public:
  AnyJournal() = default;

  template <class J>
    requires(!std::same_as<J, AnyJournal> && StudyJournal<J>)
  AnyJournal(J journal)
      : open_([journal = std::move(journal)](const Problem& problem, const NamedValues& fingerprint,
                                             TrialLog& past) -> std::unique_ptr<TrialLog> {
          return journal.open(problem, fingerprint, past);
        }) {}

#if HONE_POSIX
  // A file's name stands for Journal{name}.
  template <std::convertible_to<std::filesystem::path> Path>
  AnyJournal(const Path& path) : AnyJournal(Journal{path}) {}
#endif

  explicit operator bool() const { return open_ != nullptr; }

  std::unique_ptr<TrialLog> open(const Problem& problem, const NamedValues& fingerprint, TrialLog& past) const {
    return open_(problem, fingerprint, past);
  }

 private:
  std::function<std::unique_ptr<TrialLog>(const Problem&, const NamedValues&, TrialLog&)> open_;
};

}  // namespace hone
