// Parameter importance and partial dependence.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include <hone/report/importance.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {
class ScoreModel;
}

// How the score depends on the parameters, according to random forests fitted to the finished trials.
// Averages are over the space's priors and its `where`, and not over where the searcher happened to look.
class Analysis {
 public:
  // The trials must outlive it.
  explicit Analysis(const Results& trials, std::size_t objective = 0);
  explicit Analysis(const Results&&, std::size_t = 0) = delete;

  // Sobol's total effects, scaled to sum to 1, largest first: how much the outcome changes when just that parameter is
  // drawn again. A conditional one counts only as often as it is active, and its parent gets the credit for switching.
  // To be pruned, to fail and to break a constraint are outcomes too.
  std::vector<Importance> importance() const;

  // At each level of the parameter, or at `resolution` values along it. Its parents are held so that it is active.
  // Values that give no score are left out.
  std::vector<Dependence> partial_dependence(std::string_view path, std::size_t resolution = 20) const;

  // Whether the model ranks trials that it has not seen better than chance would. If not, it shows only noise.
  bool predictive() const;

 private:
  std::shared_ptr<const detail::ScoreModel> model_;
};

std::vector<Importance> importance(const Results& trials, std::size_t objective = 0);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/report/analysis_impl.hpp>
#endif
