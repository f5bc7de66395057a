// The interface between a search and whatever stores its trials.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>

#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>
#include <hone/schema/schema.hpp>

namespace hone {

// Receives the events of a study, in order. The study sends them to its journal, which on a resume sends them back.
class TrialLog {
 public:
  virtual ~TrialLog() = default;

  // A number that has been seen before means that the trial is being run again.
  virtual void started(std::size_t number, const Point& point, int worker, Seconds at) = 0;

  // If `batch` is not 0, the outcome counts only once its batch of that many trials is over.
  virtual void finished(std::size_t number, const Outcome& outcome, std::size_t batch) = 0;

  // On resuming, if they have changed. A resumed study works them out again, so only a reader needs them kept.
  virtual void excluded(const Exclusions& /*exclusions*/) {}

  // When the search is over. Throws unless every event is safely stored.
  virtual void flush() {}

  // In a forked child, which must let go of what the parent owns.
  virtual void abandon() {}
};

// `open` replays what is stored into `past`, and returns the log for what follows. It must refuse a study whose
// problem or fingerprint differs from the stored one.
template <class J>
concept StudyJournal = std::copy_constructible<J> && requires(const J& journal, const Problem& problem,
                                                              const NamedValues& fingerprint, TrialLog& past) {
  { journal.open(problem, fingerprint, past) } -> std::convertible_to<std::unique_ptr<TrialLog>>;
};

}  // namespace hone
