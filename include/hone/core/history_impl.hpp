#pragma once

#include <algorithm>
#include <utility>

#include <hone/core/history.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

HONE_INLINE History::History(History&& other) noexcept = default;
HONE_INLINE History& History::operator=(History&& other) noexcept = default;
HONE_INLINE History::~History() = default;

HONE_INLINE History::History(const History& other)
    : problem_(other.problem_),
      store_(other.store_),
      finished_(other.finished_),
      pending_(other.pending_),
      set_aside_(other.set_aside_),
      objectives_(other.objectives_),
      leaderboard_(other.leaderboard_) {
  for (const auto& record : other.records_) {
    records_.push_back(store_(Record(*record)));
    if (!record->set_aside) index_.insert(*records_.back());
  }
}

HONE_INLINE std::vector<std::size_t> History::contenders() const {
  std::vector<std::size_t> numbers;
  for (const auto& trial : records_) {
    if (trial->succeeded() && (!problem_->repeats || runs_at(*trial).first_success == trial->number))
      numbers.push_back(trial->number);
  }
  return numbers;
}

HONE_INLINE std::vector<std::size_t> History::top(std::size_t count) const {
  std::vector<detail::Merit> merits;
  for (const std::size_t number : contenders()) merits.push_back(merit(*records_[number]));
  std::sort(merits.begin(), merits.end());
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < std::min(count, merits.size());) {
    const std::size_t first = i;
    while (i < merits.size() && merits[first].ties_with(merits[i])) numbers.push_back(merits[i++].number);
    std::sort(numbers.begin() + detail::to_index(first), numbers.end());
  }
  numbers.resize(std::min(count, numbers.size()));
  return numbers;
}

HONE_INLINE std::size_t History::times_tried(const Point& point) const {
  const Record* first = first_at(point);
  return first == nullptr ? 0 : problem_->repeats ? leaderboard_.started(first->number) : 1;
}

HONE_INLINE const Record& History::start(Point point, int worker, Seconds started) {
  Record record;
  record.number = size();
  record.point = std::move(point);
  record.worker = worker;
  record.started = started;
  pending_.push_back(record.number);
  records_.push_back(store_(std::move(record)));
  index(*records_.back());
  return *records_.back();
}

HONE_INLINE const Record& History::restart(std::size_t number, int worker, Seconds started) {
  Record& record = *records_[number];
  record.state = TrialState::running;
  record.values = {};
  record.duration = {};
  record.worker = worker;
  record.started = started;
  return record;
}

HONE_INLINE void History::report(std::size_t number, Report report) {
  std::vector<Report>& curve = records_[number]->curve;
  while (!curve.empty() && curve.back().step >= report.step) curve.pop_back();
  curve.push_back(report);
}

HONE_INLINE const Record& History::finish(std::size_t number, Outcome outcome) {
  Record& record = *records_[number];
  static_cast<Outcome&>(record) = std::move(outcome);
  if (record.state == TrialState::interrupted) return record;
  if (const auto place = std::lower_bound(pending_.begin(), pending_.end(), number);
      place != pending_.end() && *place == number)
    pending_.erase(place);
  if (record.state != TrialState::failed) record.value = record.values[0];
  if (record.state == TrialState::complete) objectives_ = record.values.size();
  if (!record.set_aside) enter(record);
  return record;
}

HONE_INLINE void History::exclude(const Exclusions& exclusions, const std::function<void()>& on_finish) {
  for (const auto& record : records_) record->forbidden = false;
  for (const std::size_t number : exclusions.forbidden) records_[number]->forbidden = true;
  for (const std::size_t number : exclusions.set_aside) records_[number]->set_aside = true;
  index_ = {};
  leaderboard_ = {};
  set_aside_.clear();
  for (const auto& record : records_) record->set_aside ? set_aside_.push_back(record->number) : index(*record);
  std::erase_if(pending_, [&](std::size_t number) { return records_[number]->set_aside; });
  for (const std::size_t number : std::exchange(finished_, {})) {
    if (records_[number]->set_aside) continue;
    enter(*records_[number]);
    if (on_finish) on_finish();
  }
}

HONE_INLINE void History::index(const Record& record) {
  const Record& first = index_.insert(record);
  if (problem_->repeats) leaderboard_.count_start(first.number);
}

HONE_INLINE void History::enter(const Record& record) {
  finished_.push_back(record.number);
  if (problem_->repeats) {
    leaderboard_.add_run(first_at(record.point)->number, record, problem_->directions);
  } else if (record.succeeded()) {
    leaderboard_.add(merit(record));
  }
}

HONE_INLINE History::History(Problem problem, Store store)
    : problem_(std::make_shared<const Problem>(std::move(problem))), store_(std::move(store)) {}

HONE_INLINE History::History(Problem problem)
    : History(std::move(problem), [](Record&& record) { return std::make_shared<Record>(std::move(record)); }) {}

HONE_INLINE std::size_t History::objectives() const {
  const std::size_t stated = problem_->directions.stated().size();
  return stated > 1 ? stated : objectives_;
}

HONE_INLINE bool History::allows(const Point& point) const {
  if (!problem_->rule) return true;
  if (stop_ != nullptr && stop_->stop_requested()) throw detail::SearchStopped{};
  return problem_->rule(point);
}

}  // namespace hone
