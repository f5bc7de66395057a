// The trials of a study, as searchers and pruners read them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include <hone/core/leaderboard.hpp>
#include <hone/core/point_index.hpp>
#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>
#include <hone/core/standing.hpp>
#include <hone/core/stop_token.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/config.hpp>

namespace hone {

namespace detail {

// Unwinds a searcher that is still looking for a point when the search has to stop.
struct SearchStopped {};

}  // namespace detail

// The problem and every trial so far. This is all that a searcher sees.
class History {
 public:
  // Allocates a record. A typed study makes it part of a Trial<T>.
  using Store = std::function<std::shared_ptr<Record>(Record&&)>;

  History(Problem problem, Store store);

  explicit History(Problem problem);

  History(const History& other);

  History(History&& other) noexcept;
  History& operator=(const History& other) { return *this = History(other); }
  History& operator=(History&& other) noexcept;
  ~History();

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
  std::size_t objectives() const;

  // For complete and pruned trials. Lower is better, whatever the direction.
  double loss(const Record& record, std::size_t objective = 0) const {
    return problem_->directions.sign(objective) * record.values[objective];
  }

  // Where a finished trial ranks, by the first objective.
  Standing standing(const Record& record) const { return detail::standing_of(record, problem_->directions.sign()); }

  // The best trial by the first objective. With repeats, the first success at the best point. Null without a success.
  const Record* best() const { return leaderboard_.best() == Runs::none ? nullptr : &(*this)[leaderboard_.best()]; }

  // The successes that compete, ascending. With repeats, the first at each point.
  std::vector<std::size_t> contenders() const;

  // The best `count` contenders, in order.
  std::vector<std::size_t> top(std::size_t count) const;

  // What a successful trial is ranked by.
  detail::Merit merit(const Record& record) const {
    return problem_->repeats ? detail::Leaderboard::merit_of(runs_at(record))
                             : detail::Merit{0, loss(record), record.number};
  }

  // With repeats: all that has finished at the point of a trial that is not set aside.
  const Runs& runs_at(const Record& record) const { return leaderboard_.runs(first_at(record.point)->number); }

  // A successful trial's loss, or with repeats the mean loss at its point.
  double mean_loss(const Record& record, std::size_t objective = 0) const {
    return problem_->repeats ? runs_at(record).mean_losses[objective] : loss(record, objective);
  }

  // The first trial at the point, or null. Pending trials count too, as they do below.
  const Record* first_at(const Point& point) const { return index_.find(point); }

  std::size_t times_tried(const Point& point) const;

  // Whether the point passes the space's `where`. A searcher may call this very often, so it throws SearchStopped
  // once the search has to stop.
  bool allows(const Point& point) const;

  // Whether the point may be the next trial.
  bool admits(const Point& point) const { return (problem_->repeats || first_at(point) == nullptr) && allows(point); }

  // Sets the token that `allows` checks while a searcher runs, or with null clears it.
  void watch(const StopToken* stop) { stop_ = stop; }

  // Adds a running trial.
  const Record& start(Point point, int worker = 0, Seconds started = {});

  // Runs an interrupted trial again, under its own number. It keeps what it had, in case it goes on from a checkpoint.
  const Record& restart(std::size_t number, int worker, Seconds started);

  // A trial that runs again replaces its earlier curve from this step on.
  void report(std::size_t number, Report report);

  // The values of a complete or pruned outcome must be finite.
  const Record& finish(std::size_t number, Outcome outcome);

  // Marks these trials, and rebuilds the ranking. `on_finish` is called after each finished trial that still counts.
  // Searchers and pruners read each entry of `finished()` only once, so this must be called before they start.
  void exclude(const Exclusions& exclusions, const std::function<void()>& on_finish = {});

 private:
  void index(const Record& record);

  void enter(const Record& record);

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

#ifndef HONE_COMPILED
#include <hone/core/history_impl.hpp>
#endif
