#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include <hone/core/numeric.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/point.hpp>
#include <hone/core/point_index.hpp>
#include <hone/core/problem.hpp>
#include <hone/core/record.hpp>

namespace hone {

// Orders finished trials, best first: complete ones by loss, those that broke a constraint by how much,
// pruned ones by how far they got, then failures. Ties go to the earlier trial.
struct Standing {
  enum class Tier : std::uint8_t { succeeded, infeasible, pruned, failed };

  Tier tier = Tier::failed;
  double shortfall = 0;
  double loss = 0;
  std::size_t number = 0;

  friend std::partial_ordering operator<=>(const Standing&, const Standing&) = default;
};

// The problem and every trial so far. This is all that a searcher sees.
class History {
 public:
  // Gives a record its home, which in a typed study is a Trial<T>.
  using Store = std::function<std::shared_ptr<Record>(Record&&)>;

  explicit History(Problem problem, Store store = {})
      : problem_(std::make_shared<const Problem>(std::move(problem))), store_(std::move(store)) {}

  History(const History& other)
      : problem_(other.problem_),
        store_(other.store_),
        finished_(other.finished_),
        pending_(other.pending_),
        objectives_(other.objectives_),
        leaders_(other.leaders_),
        tallies_(other.tallies_) {
    for (const auto& record : other.records_) index_.insert(records_.emplace_back(keep(Record(*record)))->point);
  }

  History(History&&) noexcept = default;
  History& operator=(const History& other) { return *this = History(other); }
  History& operator=(History&&) noexcept = default;
  ~History() = default;

  const Problem& problem() const { return *problem_; }
  const Schema& schema() const { return problem_->schema; }

  std::size_t size() const { return records_.size(); }
  const Record& operator[](std::size_t number) const { return *records_[number]; }

  // Numbers of the complete, pruned and failed trials, in the order in which they ended. It only ever grows.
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
  Standing standing(const Record& record) const {
    using enum Standing::Tier;
    if (record.succeeded()) return {succeeded, 0, loss(record), record.number};
    if (record.state == TrialState::complete) return {infeasible, record.excess, loss(record), record.number};
    if (record.state != TrialState::pruned) return {failed, 0, 0, record.number};
    return {pruned, -detail::to_double(record.curve.back().step), loss(record), record.number};
  }

  // By the first objective. With repeats, the first success at the point with the best mean. Null without a success.
  const Record* best() const { return leaders_.empty() ? nullptr : records_[leaders_.begin()->second].get(); }

  // The best `count` successes, in order. With repeats, one for each point.
  template <class = OnUse>
  std::vector<std::size_t> top(std::size_t count) const {
    std::vector<Entry> entries;
    if (problem_->repeats) {
      entries.assign(leaders_.begin(), leaders_.end());
    } else {
      for (const std::size_t number : finished_) {
        if (records_[number]->succeeded()) entries.emplace_back(loss(*records_[number]), number);
      }
    }
    std::vector<std::size_t> numbers(std::min(count, entries.size()));
    std::partial_sort(entries.begin(), entries.begin() + std::ssize(numbers), entries.end());
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = entries[i].second;
    return numbers;
  }

  // Of a success: the mean over the successes at its point with repeats, and otherwise its own.
  double mean_loss(const Record& record) const {
    return problem_->repeats ? tallies_.at(record.point).entry.first : loss(record);
  }

  // Pending trials count too.
  std::size_t times_tried(const Point& point) const {
    if (!problem_->repeats) return index_.contains(point) ? 1 : 0;
    const auto tally = tallies_.find(point);
    return tally == tallies_.end() ? 0 : tally->second.tried;
  }

  // Whether the point may be the next trial.
  bool admits(const Point& point) const {
    return (problem_->repeats || !index_.contains(point)) && problem_->allows(point);
  }

  // Adds a running trial.
  const Record& start(Point point, int worker = 0, Seconds started = {}) {
    Record record;
    record.number = size();
    record.point = std::move(point);
    record.worker = worker;
    record.started = started;
    const Record& stored = *records_.emplace_back(keep(std::move(record)));
    pending_.push_back(stored.number);
    if (problem_->repeats) {
      ++tallies_[stored.point].tried;
    } else {
      index_.insert(stored.point);
    }
    return stored;
  }

  // Runs an interrupted trial again, under its own number.
  const Record& restart(std::size_t number, int worker, Seconds started) {
    Record& record = *records_[number];
    static_cast<Outcome&>(record) = {};
    record.worker = worker;
    record.started = started;
    return record;
  }

  void report(std::size_t number, Report report) { records_[number]->curve.push_back(report); }

  // The values of a complete or pruned outcome must be finite.
  const Record& finish(std::size_t number, Outcome outcome) {
    Record& record = *records_[number];
    static_cast<Outcome&>(record) = std::move(outcome);
    if (record.state == TrialState::interrupted) return record;
    std::erase(pending_, number);
    finished_.push_back(number);
    if (record.state != TrialState::failed) record.value = record.values[0];
    if (record.state == TrialState::complete) objectives_ = record.values.size();
    if (record.succeeded()) rank(record);
    return record;
  }

 private:
  using Entry = std::pair<double, std::size_t>;  // a loss and a trial's number

  struct Tally {
    std::size_t tried = 0;
    std::size_t successes = 0;
    Entry entry;
  };

  std::shared_ptr<Record> keep(Record&& record) const {
    return store_ ? store_(std::move(record)) : std::make_shared<Record>(std::move(record));
  }

  void rank(const Record& record) {
    const Entry entry{loss(record), record.number};
    if (!problem_->repeats) {
      if (leaders_.empty() || entry < *leaders_.begin()) leaders_ = {entry};
      return;
    }
    Tally& tally = tallies_[record.point];
    if (++tally.successes == 1) {
      tally.entry = entry;
    } else {
      leaders_.erase(tally.entry);
      const double count = detail::to_double(tally.successes);
      tally.entry.first += entry.first / count - tally.entry.first / count;
    }
    leaders_.insert(tally.entry);
  }

  std::shared_ptr<const Problem> problem_;
  Store store_;
  std::vector<std::shared_ptr<Record>> records_;
  std::vector<std::size_t> finished_;
  std::vector<std::size_t> pending_;
  std::size_t objectives_ = 0;
  std::set<Entry> leaders_;  // a mean can worsen, so with repeats every point is here; otherwise only the best
  detail::PointIndex index_;
  std::unordered_map<Point, Tally, PointHash> tallies_;
};

}  // namespace hone
