#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <hone/core/leaderboard.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/point_index.hpp>
#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>
#include <hone/core/standing.hpp>
#include <hone/core/stop_token.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

namespace detail {

// Unwinds a searcher that is still looking for a point when the search has to stop.
struct SearchStopped {};

}  // namespace detail

// The problem and every trial so far. This is all that a searcher sees.
class History {
 public:
  // Gives a record its home, which in a typed study is a Trial<T>.
  using Store = std::function<std::shared_ptr<Record>(Record&&)>;

  History(Problem problem, Store store) : problem_(new Problem(std::move(problem))), store_(std::move(store)) {}

  template <class Use = OnUse>
  explicit History(Problem problem)
      : History(std::move(problem),
                [](Record&& record) { return std::make_shared<Later<Record, Use>>(std::move(record)); }) {}

  History(const History& other)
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

  [[gnu::noinline]] History(History&&) noexcept = default;
  History& operator=(const History& other) { return *this = History(other); }
  History& operator=(History&&) noexcept = default;
  [[gnu::noinline]] ~History() = default;

  const Problem& problem() const { return *problem_; }
  const Schema& schema() const { return problem_->schema; }

  std::size_t size() const { return records_.size(); }
  const Record& operator[](std::size_t number) const { return *records_[number]; }

  // How far the search has come: the trials that are not set aside. Those that are appear in no list or count below.
  std::size_t counted() const { return size() - set_aside_.size(); }

  // A trial's number, less the earlier trials that are set aside.
  std::size_t counted_before(std::size_t number) const {
    return number -
           detail::to_size(std::lower_bound(set_aside_.begin(), set_aside_.end(), number) - set_aside_.begin());
  }

  // Numbers of the complete, pruned and failed trials, in the order in which they ended. In a run it only ever grows.
  const std::vector<std::size_t>& finished() const { return finished_; }

  // Numbers of the running trials, and of the interrupted ones, which will run again. Ascending.
  const std::vector<std::size_t>& pending() const { return pending_; }

  // How many values the objective returns, or 0 until that is known.
  std::size_t objectives() const {
    const std::size_t stated = problem_->directions.stated().size();
    return stated > 1 ? stated : objectives_;
  }

  // For complete and pruned trials. Lower is better, whatever the direction.
  double loss(const Record& record, std::size_t objective = 0) const {
    return problem_->directions.sign(objective) * record.values[objective];
  }

  // By the first objective.
  Standing standing(const Record& record) const { return standing_of(record, problem_->directions.sign()); }

  // By the first objective. With repeats, the first success at the best point. Null without a success.
  const Record* best() const { return leaderboard_.best() == Runs::none ? nullptr : &(*this)[leaderboard_.best()]; }

  // The successes that compete, ascending. With repeats, the first at each point.
  std::vector<std::size_t> contenders() const {
    std::vector<std::size_t> numbers;
    for (const auto& trial : records_) {
      if (trial->succeeded() && (!problem_->repeats || runs_at(*trial).first_success == trial->number))
        numbers.push_back(trial->number);
    }
    return numbers;
  }

  // The best `count` contenders, in order.
  template <class = OnUse>
  std::vector<std::size_t> top(std::size_t count) const {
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

  // Of a success.
  detail::Merit merit(const Record& record) const {
    return problem_->repeats ? detail::Leaderboard::merit_of(runs_at(record))
                             : detail::Merit{0, loss(record), record.number};
  }

  // With repeats: all that has finished at the point of a trial that is not set aside.
  const Runs& runs_at(const Record& record) const { return leaderboard_.runs(first_at(record.point)->number); }

  // Of a success: the mean at its point with repeats, and otherwise its own.
  double mean_loss(const Record& record, std::size_t objective = 0) const {
    return problem_->repeats ? runs_at(record).mean_losses[objective] : loss(record, objective);
  }

  // The first trial at the point, or null. Pending trials count too, as they do below.
  const Record* first_at(const Point& point) const { return index_.find(point); }

  std::size_t times_tried(const Point& point) const {
    const Record* first = first_at(point);
    return first == nullptr ? 0 : problem_->repeats ? leaderboard_.started(first->number) : 1;
  }

  // Whether the point passes the space's `where`. That can be slow or seldom true, so this is where a search that has
  // to stop leaves its searcher.
  bool allows(const Point& point) const {
    if (!problem_->rule) return true;
    if (stop_ != nullptr && stop_->stop_requested()) throw detail::SearchStopped{};
    return problem_->rule(point);
  }

  // Whether the point may be the next trial.
  [[gnu::noinline]] bool admits(const Point& point) const {
    return (problem_->repeats || first_at(point) == nullptr) && allows(point);
  }

  // For `allows`, while a searcher is at work. Null ends that.
  void heed(const StopToken* stop) { stop_ = stop; }

  // Adds a running trial.
  [[gnu::noinline]] const Record& start(Point point, int worker = 0, Seconds started = {}) {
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

  // Runs an interrupted trial again, under its own number. It keeps what it had, in case it goes on from a checkpoint.
  const Record& restart(std::size_t number, int worker, Seconds started) {
    Record& record = *records_[number];
    record.state = TrialState::running;
    record.values = {};
    record.duration = {};
    record.worker = worker;
    record.started = started;
    return record;
  }

  // A trial that runs again replaces its earlier curve from this step on.
  void report(std::size_t number, Report report) {
    std::vector<Report>& curve = records_[number]->curve;
    while (!curve.empty() && curve.back().step >= report.step) curve.pop_back();
    curve.push_back(report);
  }

  // The values of a complete or pruned outcome must be finite.
  [[gnu::noinline]] const Record& finish(std::size_t number, Outcome outcome) {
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

  // Marks just these trials, and ranks all again. `on_finish` is called after each that counts.
  // Searchers and pruners digest `finished()` once, so this must come before any of them has looked.
  [[gnu::cold]] void exclude(const Exclusions& exclusions, const std::function<void()>& on_finish = {}) {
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

 private:
  void index(const Record& record) {
    const Record& first = index_.insert(record);
    if (problem_->repeats) leaderboard_.count_start(first.number);
  }

  void enter(const Record& record) {
    finished_.push_back(record.number);
    if (problem_->repeats) {
      leaderboard_.add_run(first_at(record.point)->number, record, problem_->directions);
    } else if (record.succeeded()) {
      leaderboard_.add(merit(record));
    }
  }

  std::shared_ptr<const Problem> problem_;
  Store store_;
  std::vector<std::shared_ptr<Record>> records_;
  std::vector<std::size_t> finished_;
  std::vector<std::size_t> pending_;
  std::vector<std::size_t> set_aside_;
  std::size_t objectives_ = 0;
  detail::PointIndex index_;
  detail::Leaderboard leaderboard_;
  const StopToken* stop_ = nullptr;
};

}  // namespace hone
