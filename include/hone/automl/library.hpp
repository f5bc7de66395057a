// The model library of ensemble selection (Caruana et al. 2004): the candidates from which the ensemble is picked.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/validation.hpp>
#include <hone/pipeline/ensemble.hpp>

namespace hone::detail {

struct Candidate {
  AnyEstimator estimator;
  std::string description{};
  std::size_t length = 1;
  Eigen::VectorXd residuals{};  // out of fold, and scaled so that their squares sum to the loss
  Eigen::MatrixXd held_out{};   // the fold models' mean outputs on the rows that the search never sees
  double loss = 0;
  double refit_seconds = 0;  // a forecast
  Validation validation{};   // the loss, fold by fold
};

class Library {
 public:
  struct Pick {
    const Candidate* candidate;
    int votes;  // how often greedy selection picked it
  };

  // Once it is full, a newcomer replaces the worst that the ensemble does not use. The first always stays.
  void add(Candidate candidate) {
    std::size_t place = candidates_.size();
    const std::size_t bytes = sizeof(double) * to_size(candidate.residuals.size() + candidate.held_out.size());
    if (place < most_candidates && (place < least_candidates || place * bytes < most_bytes)) {
      candidates_.push_back(std::move(candidate));
      overlaps_.conservativeResize(std::ssize(candidates_), std::ssize(candidates_));
    } else {
      const std::vector<int> votes = votes_within(huge, any);
      place = 1;
      for (std::size_t i = 2; i < candidates_.size(); ++i) {
        if (std::pair(votes[i] == 0, candidates_[i].loss) > std::pair(votes[place] == 0, candidates_[place].loss))
          place = i;
      }
      candidates_[place] = std::move(candidate);
    }
    for (Eigen::Index i = 0; const Candidate& other : candidates_) {
      overlaps_(i, to_index(place)) = overlaps_(to_index(place), i) = other.residuals.dot(candidates_[place].residuals);
      ++i;
    }
  }

  // The baseline.
  const Candidate& first() const { return candidates_.front(); }

  using Filter = std::function<bool(const Candidate&)>;
  static bool any(const Candidate& /*candidate*/) { return true; }

  // The usable candidate with the lowest loss. The first must be usable.
  const Candidate& best(const Filter& usable = any) const {
    const Candidate* best = &first();
    for (const Candidate& each : candidates_) {
      if (each.loss < best->loss && usable(each)) best = &each;
    }
    return *best;
  }

  // The best ensemble of usable members that refit within `seconds` in all, the one with most votes first.
  // The best candidate is always affordable: a late model is worth more than a poor one.
  std::vector<Pick> ensemble(double seconds, const Filter& usable = any) const {
    seconds = std::max(seconds, best(usable).refit_seconds);
    std::vector<Pick> picks;
    for (std::size_t i = 0; const int votes : votes_within(seconds, usable)) {
      if (votes > 0) picks.push_back({&candidates_[i], votes});
      ++i;
    }
    std::ranges::sort(picks, {}, [](const Pick& pick) { return std::pair(-pick.votes, pick.candidate); });
    return picks;
  }

 private:
  static constexpr std::size_t least_candidates = 3;  // however large they are
  static constexpr std::size_t most_candidates = 50;
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;
  static constexpr int rounds = 20;  // of greedy selection

  std::vector<int> votes_within(double seconds, const Filter& usable) const {
    return select_ensemble(overlaps_, rounds, [&](const std::vector<int>& votes, std::size_t newcomer) {
      double total = candidates_[newcomer].refit_seconds;
      for (std::size_t i = 0; i < votes.size(); ++i) total += votes[i] > 0 ? candidates_[i].refit_seconds : 0;
      return total <= seconds && usable(candidates_[newcomer]);
    });
  }

  std::vector<Candidate> candidates_;
  Eigen::MatrixXd overlaps_;  // the Gram matrix of their residuals
};

}  // namespace hone::detail
