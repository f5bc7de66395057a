// The result of a search.
#pragma once

#include <cstddef>
#include <iterator>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/pareto.hpp>
#include <hone/core/record.hpp>
#include <hone/core/stop_reason.hpp>
#include <hone/support/error.hpp>

namespace hone {

// A record, with the parameters as the objective received them.
template <class T>
struct Trial : Record {
  T params;
};

// The trials of a study without their C++ type. Tables, exports and reports take this.
class Results {
 public:
  explicit Results(History history, StopReason stop_reason = StopReason::none)
      : history_(std::move(history)), stop_reason_(stop_reason) {}

  const History& history() const { return history_; }
  const Schema& schema() const { return history_.schema(); }
  std::size_t size() const { return history_.size(); }
  bool empty() const { return size() == 0; }
  StopReason stop_reason() const { return stop_reason_; }

  std::size_t count(TrialState state) const {
    std::size_t count = 0;
    for (std::size_t number = 0; number < size(); ++number) count += history_[number].state == state ? 1U : 0U;
    return count;
  }

  bool has_best() const { return history_.best() != nullptr && history_.objectives() == 1; }

  // With repeats, the mean value of the complete trials at this one's point. Otherwise its own value.
  double mean_value(const Record& trial) const {
    return trial.succeeded() ? history_.problem().directions.sign() * history_.mean_loss(trial) : trial.value;
  }

  // For each trial: 1 for the best. Equal scores share a rank, and trials that cannot win come last.
  std::vector<std::size_t> ranks() const {
    require_one_objective();
    const std::vector<std::size_t> order = history_.top(size());
    std::vector<std::size_t> ranks(size());
    std::size_t ahead = 0;
    std::size_t leader = 0;  // of the present rank
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Record& trial = history_[order[i]];
      const bool tied = i > 0 && history_.merit(history_[leader]).ties_with(history_.merit(trial));
      if (!tied) leader = trial.number;
      ranks[trial.number] = tied ? ranks[leader] : ahead + 1;
      ahead += history_.problem().repeats ? history_.runs_at(trial).successes : 1;
    }
    for (std::size_t number = 0; number < size(); ++number) {
      ranks[number] = history_[number].succeeded() ? ranks[history_.merit(history_[number]).number] : ahead + 1;
    }
    return ranks;
  }

  // If there was a pruner, and no trial ever asked `stop_requested()`: how many ran to their end. Otherwise 0.
  std::size_t unheeded() const {
    std::size_t count = 0;
    for (const std::size_t number : history_.finished()) {
      const Record& trial = history_[number];
      if (trial.state == TrialState::failed || trial.given) continue;
      if (!trial.unheeded) return 0;
      ++count;
    }
    return count;
  }

  // Numbers of the successful trials, by Pareto front, each ordered by the first objective. Up to `most` fronts.
  // With repeats a point is judged by its mean values, its first success stands for it, and unreliable ones come last.
  std::vector<std::vector<std::size_t>> fronts(std::size_t most) const {
    std::map<double, std::vector<std::size_t>> by_unreliability;
    for (const std::size_t number : history_.contenders())
      by_unreliability[history_.merit(history_[number]).unreliability].push_back(number);
    std::vector<std::vector<std::size_t>> ranked;
    for (const auto& [unreliability, numbers] : by_unreliability) {
      if (ranked.size() == most) break;
      for (const auto& front : pareto_fronts(mean_losses(numbers), most - ranked.size()))
        ranked.push_back(detail::permuted(numbers, front));
    }
    return ranked;
  }

  // The volume between the Pareto front and `reference`: for each objective, the worst value that is of any use.
  double hypervolume(const std::vector<double>& reference) const {
    const std::size_t objectives = history_.objectives();
    if (objectives == 0) return 0;
    detail::require(reference.size() == objectives,
                    "the reference point has {} values, but the study has {} objectives", reference.size(), objectives);
    Values corner(reference);
    for (std::size_t k = 0; k < objectives; ++k) {
      detail::require(is_finite(corner[k]), "the reference point has the value {}, but must be finite", corner[k]);
      corner[k] *= history_.problem().directions.sign(k);
    }
    const auto first = fronts(1);
    return first.empty() ? 0 : hone::hypervolume(mean_losses(first.front()), corner);
  }

  // rate=0.01, optimizer=adam
  std::string describe(const Record& trial) const { return schema().describe(trial.point); }

 protected:
  const Record& record(std::size_t number) const {
    detail::require(number < size(), "there is no trial {}: the study has {}", number, size());
    return history_[number];
  }

  void require_one_objective() const {
    detail::require(history_.objectives() <= 1, "with {} objectives no one trial is the best: see pareto_front()",
                    history_.objectives());
  }

  const Record& best_record() const {
    require_one_objective();
    if (history_.best() != nullptr) return *history_.best();
    detail::require(!empty(), "there is no best trial, since none was run: {}", to_string(stop_reason_));
    std::map<std::string_view, std::size_t> counts;
    const Record* failure = nullptr;  // the first, and if possible one that counts
    for (std::size_t number = 0; number < size(); ++number) {
      const Record& trial = history_[number];
      ++counts[status_of(trial)];
      if (trial.state == TrialState::failed && (failure == nullptr || failure->set_aside > trial.set_aside))
        failure = &trial;
    }
    if (failure != nullptr) {
      detail::fail("there is no best trial: {} of {} failed, the first with: {}", count(TrialState::failed), size(),
                   failure->error);
    }
    detail::fail("there is no best trial: of {}, {} broke a constraint, {}{} were pruned and {} did not finish", size(),
                 counts["infeasible"],
                 counts.contains("forbidden") ? fmt::format("{} are ruled out by `where`, ", counts["forbidden"]) : "",
                 count(TrialState::pruned), history_.pending().size());
  }

 private:
  friend class Engine;

  std::vector<Values> mean_losses(const std::vector<std::size_t>& numbers) const {
    std::vector<Values> losses(numbers.size(), Values(history_.objectives()));
    std::vector<double> column(numbers.size());
    for (std::size_t k = 0; k < history_.objectives(); ++k) {
      for (std::size_t i = 0; i < numbers.size(); ++i) column[i] = history_.mean_loss(history_[numbers[i]], k);
      column = detail::without_rounding(std::move(column));
      for (std::size_t i = 0; i < numbers.size(); ++i) losses[i][k] = column[i];
    }
    return losses;
  }

  History history_;
  StopReason stop_reason_;
};

// Every trial of a study, in the order in which they began. It owns its data.
// Accessors return references, or copies when called on a temporary.
template <class T>
class Trials : public Results {
 public:
  class Iterator {
   public:
    using value_type = Trial<T>;
    using difference_type = std::ptrdiff_t;
    using reference = const Trial<T>&;
    using pointer = const Trial<T>*;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    Iterator(const History& history, std::size_t number) : history_(&history), number_(number) {}

    reference operator*() const { return typed((*history_)[number_]); }
    pointer operator->() const { return &**this; }
    Iterator& operator++() { return ++number_, *this; }
    Iterator operator++(int) { return {*history_, number_++}; }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    const History* history_ = nullptr;
    std::size_t number_ = 0;
  };

  // `decode` turns a Point into a T.
  template <class Decode>
  Trials(Problem problem, Decode decode)
      : Results(History(std::move(problem), [decode = std::move(decode)](Record&& record) {
          T params = decode(record.point);
          return std::make_shared<Trial<T>>(Trial<T>{std::move(record), std::move(params)});
        })) {}

  Iterator begin() const { return {history(), 0}; }
  Iterator end() const { return {history(), size()}; }

  const Trial<T>& operator[](std::size_t number) const& { return typed(record(number)); }
  Trial<T> operator[](std::size_t number) const&& { return typed(record(number)); }

  // Throws, and says why, if no trial succeeded.
  const Trial<T>& best() const& { return typed(best_record()); }
  Trial<T> best() const&& { return typed(best_record()); }

  // Up to `count` successful trials, best first.
  std::vector<Trial<T>> top(std::size_t count) const {
    require_one_objective();
    return select(history().top(count));
  }

  // The successful trials that no other dominates, best in the first objective first.
  std::vector<Trial<T>> pareto_front() const {
    const auto first = fronts(1);
    return first.empty() ? std::vector<Trial<T>>() : select(first.front());
  }

 private:
  static const Trial<T>& typed(const Record& record) { return static_cast<const Trial<T>&>(record); }

  std::vector<Trial<T>> select(const std::vector<std::size_t>& numbers) const {
    std::vector<Trial<T>> chosen;
    chosen.reserve(numbers.size());
    for (const std::size_t number : numbers) chosen.push_back((*this)[number]);
    return chosen;
  }
};

}  // namespace hone
