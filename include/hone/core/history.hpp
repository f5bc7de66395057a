#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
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
        objectives_(other.objectives_),
        best_(other.best_),
        tallies_(other.tallies_) {
    for (const auto& record : other.records_) add(Record(*record));
  }

  [[gnu::noinline]] History(History&&) noexcept = default;
  History& operator=(const History& other) { return *this = History(other); }
  History& operator=(History&&) noexcept = default;
  [[gnu::noinline]] ~History() = default;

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
  const Record* best() const { return best_ == none ? nullptr : records_[best_].get(); }

  // The best `count` successes, in order. With repeats, one for each point.
  template <class = OnUse>
  std::vector<std::size_t> top(std::size_t count) const {
    std::vector<std::size_t> numbers;
    for (std::size_t number = 0; number < size(); ++number) {
      const Record& trial = *records_[number];
      if (trial.succeeded() && (!problem_->repeats || tally_of(trial).first_success == number))
        numbers.push_back(number);
    }
    const auto end = numbers.begin() + detail::to_index(std::min(count, numbers.size()));
    std::partial_sort(numbers.begin(), end, numbers.end(), [&](std::size_t a, std::size_t b) { return beats(a, b); });
    numbers.erase(end, numbers.end());
    return numbers;
  }

  // Of a success: the mean over the successes at its point with repeats, and otherwise its own.
  double mean_loss(const Record& record) const { return problem_->repeats ? tally_of(record).mean_loss : loss(record); }

  // The first trial at the point, or null. Pending trials count too, as they do below.
  const Record* first_at(const Point& point) const { return index_.find(point); }

  std::size_t times_tried(const Point& point) const {
    const Record* first = first_at(point);
    return first == nullptr ? 0 : problem_->repeats ? tallies_[first->number].tried : 1;
  }

  // Whether the point may be the next trial.
  [[gnu::noinline]] bool admits(const Point& point) const {
    return (problem_->repeats || first_at(point) == nullptr) && problem_->allows(point);
  }

  // Adds a running trial.
  [[gnu::noinline]] const Record& start(Point point, int worker = 0, Seconds started = {}) {
    Record record;
    record.number = size();
    record.point = std::move(point);
    record.worker = worker;
    record.started = started;
    pending_.push_back(record.number);
    const Record& first = add(std::move(record));
    if (problem_->repeats) {
      tallies_.push_back({});
      ++tallies_[first.number].tried;
    }
    return *records_.back();
  }

  // Runs an interrupted trial again, under its own number.
  const Record& restart(std::size_t number, int worker, Seconds started) {
    Record& record = *records_[number];
    assign(record, {});
    record.worker = worker;
    record.started = started;
    return record;
  }

  void report(std::size_t number, Report report) { records_[number]->curve.push_back(report); }

  // The values of a complete or pruned outcome must be finite.
  [[gnu::noinline]] const Record& finish(std::size_t number, Outcome outcome) {
    Record& record = *records_[number];
    assign(record, std::move(outcome));
    if (record.state == TrialState::interrupted) return record;
    if (const auto place = std::lower_bound(pending_.begin(), pending_.end(), number);
        place != pending_.end() && *place == number)
      pending_.erase(place);
    finished_.push_back(number);
    if (record.state != TrialState::failed) record.value = record.values[0];
    if (record.state == TrialState::complete) objectives_ = record.values.size();
    if (record.succeeded()) rank(record);
    return record;
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  // With repeats, one for each trial. The first trial at a point has the point's.
  struct Tally {
    std::size_t tried = 0;
    std::size_t successes = 0;
    std::size_t first_success = none;
    double mean_loss = 0;
    std::size_t leader = none;  // see `rank`
  };

  [[gnu::noinline]] static void assign(Outcome& to, Outcome&& from) { to = std::move(from); }

  // Returns the first trial at its point.
  const Record& add(Record&& record) {
    records_.push_back(store_(std::move(record)));
    return index_.insert(*records_.back());
  }

  [[gnu::noinline]] const Tally& tally_of(const Record& record) const {
    return tallies_[first_at(record.point)->number];
  }

  [[gnu::noinline]] bool beats(std::size_t a, std::size_t b) const {
    if (a == none || b == none) return a != none;
    const double first = mean_loss(*records_[a]);
    const double second = mean_loss(*records_[b]);
    return first == second ? a < b : first < second;
  }

  // A mean can worsen, so with repeats the tallies form a binary tree, in which each knows the best success below it.
  void rank(const Record& record) {
    if (!problem_->repeats) {
      if (beats(record.number, best_)) best_ = record.number;
      return;
    }
    const std::size_t first = first_at(record.point)->number;
    Tally& tally = tallies_[first];
    if (++tally.successes == 1) tally.first_success = record.number;
    const double count = detail::to_double(tally.successes);
    tally.mean_loss += loss(record) / count - tally.mean_loss / count;
    for (std::size_t node = first + 1; node > 0; node /= 2) {
      best_ = tallies_[node - 1].first_success;
      for (std::size_t child = 2 * node; child <= std::min(2 * node + 1, tallies_.size()); ++child) {
        if (beats(tallies_[child - 1].leader, best_)) best_ = tallies_[child - 1].leader;
      }
      tallies_[node - 1].leader = best_;
    }
  }

  std::shared_ptr<const Problem> problem_;
  Store store_;
  std::vector<std::shared_ptr<Record>> records_;
  std::vector<std::size_t> finished_;
  std::vector<std::size_t> pending_;
  std::size_t objectives_ = 0;
  std::size_t best_ = none;
  detail::PointIndex index_;
  std::vector<Tally> tallies_;
};

}  // namespace hone
