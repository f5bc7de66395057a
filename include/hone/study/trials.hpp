// The result of a search.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/pareto.hpp>
#include <hone/core/record.hpp>
#include <hone/core/stop_reason.hpp>
#include <hone/support/config.hpp>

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

  std::size_t count(TrialState state) const;

  bool has_best() const { return history_.best() != nullptr && history_.objectives() == 1; }

  // With repeats, the mean value of the complete trials at this one's point. Otherwise its own value.
  double mean_value(const Record& trial) const;

  // For each trial: 1 for the best. Equal scores share a rank, and trials that cannot win come last.
  std::vector<std::size_t> ranks() const;

  // If there was a pruner, and no trial ever asked `stop_requested()`: how many ran to their end. Otherwise 0.
  std::size_t unheeded() const;

  // Numbers of the successful trials, by Pareto front, each ordered by the first objective. Up to `most` fronts.
  // With repeats a point is judged by its mean values, its first success stands for it, and unreliable ones come last.
  std::vector<std::vector<std::size_t>> fronts(std::size_t most) const;

  // The volume between the Pareto front and `reference`: for each objective, the worst value that is of any use.
  double hypervolume(const std::vector<double>& reference) const;

  // rate=0.01, optimizer=adam
  std::string describe(const Record& trial) const;

 protected:
  const Record& record(std::size_t number) const;

  void require_one_objective() const;

  const Record& best_record() const;

 private:
  friend class Engine;

  std::vector<Values> mean_losses(const std::vector<std::size_t>& numbers) const;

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

#ifndef HONE_COMPILED
#include <hone/study/trials_impl.hpp>
#endif
