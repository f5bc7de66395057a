// All of Study<T> that does not depend on T.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>

#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/study/options.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

// What a study needs of a Space<T>.
struct UntypedSpace {
  const Schema& schema;
  std::function<bool(const Point&)> rule;  // null without a `where`
  std::optional<Point> guess;
  StartingPoint::Encode encode;
  const std::type_info& trial_type;
  std::function<std::shared_ptr<Results>(Problem&&)> make_trials;
};

class UntypedStudy {
 public:
  UntypedStudy(const UntypedSpace& space, const AnySearcher& searcher, const Options& options);
  UntypedStudy(UntypedStudy&& other) noexcept;
  UntypedStudy& operator=(UntypedStudy&& other) noexcept;
  ~UntypedStudy();

  // Shows the next trial to `copy`, under the lock. False once the search is over.
  bool ask(const std::function<void(const Record&)>& copy);

  TrialContext& context(const Record& trial);
  void tell(const Record& trial, Values values);
  void fail(const Record& trial, std::string message);

  // `objectives` is the number of values that the objective returns, or 0 if its type does not say.
  void run(std::function<Values(const Point&, TrialContext&)> objective, std::size_t objectives);

  Results& results() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/study/untyped_study_impl.hpp>
#endif
