#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <stdexcept>
#include <string_view>
#include <unordered_set>
#include <utility>

#include <hone/conformance.hpp>
#include <hone/study/study.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

template <class... OnUse>
class Conformance {
 public:
  Conformance(AnySearcher searcher, int long_run) : searcher_(std::move(searcher)), long_run_(long_run) {}

  std::vector<std::string> faults() const {
    std::vector<std::string> faults;
    for (const auto& [name, check] : {std::pair{"small spaces", &Conformance::small_spaces},
                                      {"huge spaces", &Conformance::huge_spaces},
                                      {"optima on the bounds", &Conformance::bounds},
                                      {"one-value parameters", &Conformance::constants},
                                      {"where", &Conformance::constrained},
                                      {"failed trials", &Conformance::failures},
                                      {"flat and extreme objectives", &Conformance::awkward_objectives},
                                      {"running trials", &Conformance::running_trials},
                                      {"repeats", &Conformance::repeats},
                                      {"same seed, same search", &Conformance::reproducible},
                                      {"resuming", &Conformance::resumable},
                                      {"no feasible trial", &Conformance::never_feasible},
                                      {"several objectives", &Conformance::several_objectives}}) {
      try {
        (this->*check)();
      } catch (const std::exception& error) {
        faults.push_back(fmt::format("{}: {}", name, error.what()));
      }
    }
    return faults;
  }

 private:
  using Objective = std::function<double(const Params&)>;

  static double number(const Params& params, std::string_view path) { return params.get<double>(path); }
  static double x_of(const Params& params) { return number(params, "x"); }
  static double zero(const Params& /*params*/) { return 0; }

  // Every kind of dimension, with one name in two branches.
  static Space<Params> mixed_space() {
    return Space<Params>{
        param("x", Real{1e-3, 10}.log()),
        param("n", Int{1, 200}.log()),
        param("shift", Normal{0, 1}),
        param("kind", Choice<std::string>{"p", "q", "r"}.weights({2, 1, 1})),
        param("drop", Optional{Real{0.1, 0.5}.step(0.1)}),
        param("model", ModuleChoice{branch("ridge", Space<Params>{param("alpha", Real{1, 10})}),
                                    branch("lasso", Space<Params>{param("alpha", Real{0.001, 0.1})})})};
  }

  static double mixed_loss(const Params& p) {
    if (number(p, "n") == 3) return not_a_number;
    return square(std::log(x_of(p))) + square(number(p, "shift")) + number(p, "n") / 100 + p.get_or("drop", 0.6) +
           p.get_or("model.lasso.alpha", 0.5) + (p.get<std::string>("kind") == "q" ? 0 : 1);
  }

  // The study itself sees to it that points are valid, and throws if they are not.
  Trials<Params> search(const Space<Params>& space, const Objective& objective, const Options& options) const {
    Trials<Params> trials = Study<Params>(space, searcher_, options).run(objective);
    const bool ended_early =
        std::cmp_less(trials.size(), std::min(to_size(*options.max_trials), to_size(space.size())));
    const bool excused =
        searcher_.is_exhaustive() || space.constrained() || trials.stop_reason() == StopReason::failures;
    require(!ended_early || excused, "it ended after {} trials, with budget and points left", trials.size());
    return trials;
  }

  static void require_same(const Trials<Params>& a, const Trials<Params>& b, std::string_view change) {
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
      require(a[i].point == b[i].point, "trial {} differs {}", i, change);
    }
  }

  void small_spaces() const {
    const auto exhausts = [&](const Space<Params>& space, const Objective& objective) {
      const Trials<Params> trials = search(space, objective, {.max_trials = 2 * space.size()});
      require(trials.size() == space.size() && trials.stop_reason() == StopReason::exhausted,
              "it tried {} of {} points", trials.size(), space.size());
    };
    exhausts(Space<Params>{param("x", Int{1, 4}), param("b", Choice<std::string>{"p", "q", "r"})}, x_of);
    exhausts(Space<Params>{param("a", Bool{}), param("b", Bool{})}, zero);
    exhausts(Space<Params>{param("a", Bool{}), param("b", Int{1, 3}).when("a", true)}, zero);
    exhausts(Space<Params>{param("x", Int{1, long_run_})}, x_of);
    exhausts(Space<Params>{}, zero);
  }

  void huge_spaces() const {
    Space<Params> bits;
    for (int i = 0; i < 70; ++i) bits.add(param(fmt::format("b{}", i), Bool{}));
    search(bits, [](const Params& p) { return p.get<bool>("b0") ? 1.0 : 0.0; }, {.max_trials = 20});
    using Limits = std::numeric_limits<std::int64_t>;
    search(Space<Params>{param("x", Int{Limits::min(), Limits::max()})},
           [](const Params& p) { return to_double(p.get<std::int64_t>("x")); }, {.max_trials = 50});
    search(Space<Params>{param("x", Real{-huge, huge})}, x_of, {.max_trials = 30});
  }

  void bounds() const {
    for (const Direction direction : {Direction::minimize, Direction::maximize}) {
      search(Space<Params>{param("x", Real{0, 1})}, x_of, {.direction = direction, .max_trials = 40});
      search(Space<Params>{param("x", Real{1e-5, 0.1}.log())}, x_of, {.direction = direction, .max_trials = 40});
    }
  }

  void constants() const {
    const Space<Params> space{param("a", Real{2, 2}), param("b", Choice<std::string>{"one"}), param("c", Int{7, 7}),
                              param("x", Real{0, 1})};
    search(space, x_of, {.max_trials = 30});
  }

  void constrained() const {
    const Space<Params> tiles{param("x", Int{1, 64}), param("y", Int{1, 64})};
    const auto divides = [](const Params& p) {
      return std::fmod(64, x_of(p)) == 0 && std::fmod(x_of(p), number(p, "y")) == 0;
    };
    const Trials<Params> trials = search(tiles.where(divides), x_of, {.max_trials = 100});
    require(trials.size() == 28 && trials.stop_reason() == StopReason::exhausted, "it tried {} of 28 allowed points",
            trials.size());
    const Trials<Params> none = search(tiles.where([](const Params&) { return false; }), x_of, {.max_trials = 10});
    require(none.stop_reason() == StopReason::no_feasible_point, "with no point allowed, it stopped because {}",
            to_string(none.stop_reason()));
  }

  void failures() const {
    const Objective not_finite = [](const Params& p) {
      const volatile double largest = huge;  // or -ffast-math sees the overflow coming, and assumes it away
      return x_of(p) == 0 ? not_a_number : x_of(p) < 3 ? largest * (6 - 4 * x_of(p)) : x_of(p);
    };
    for (const auto& [direction, best] : {std::pair{Direction::minimize, 3}, {Direction::maximize, 9}}) {
      const Options options{.direction = direction, .max_trials = 10, .start = {0}};
      require(search(Space<Params>{param("x", Int{0, 9})}, not_finite, options).best().value == best,
              "the best is not {}", best);
    }
    search(mixed_space(), [](const Params&) -> double { throw std::runtime_error("bad path"); }, {.max_trials = 60});
  }

  void awkward_objectives() const {
    const Space<Params> plane{param("x", Real{0, 1}), param("y", Real{0, 1})};
    std::unordered_set<int> tenths;
    for (const auto& trial : search(plane, [](const Params&) { return 7.0; }, {.max_trials = 40})) {
      tenths.insert(static_cast<int>(10 * x_of(trial.params)));
    }
    require(tenths.size() >= 4, "on a constant objective its points do not spread out");
    search(plane, [](const Params& p) { return x_of(p) > 0.95 ? 0.0 : 1.0; }, {.max_trials = 40});
    search(plane, [](const Params& p) { return x_of(p) > 0.8 ? 1e300 : x_of(p); }, {.max_trials = 40});
    search(plane, [](const Params& p) { return huge * (2 * x_of(p) - 1); }, {.max_trials = 40});

    Options crowded{.max_trials = 40};
    for (int i = 0; i < 21; ++i) crowded.start.push_back(known(named({{"x", 0.5 + 1e-13 * (i % 20)}, {"y", 0.5}}), i));
    search(plane, x_of, crowded);
  }

  void running_trials() const {
    for (const int told : {0, 20}) {
      Study<Params> study(mixed_space(), searcher_);
      for (int i = 0; i < told + 8; ++i) {
        const auto trial = study.ask();
        require(trial.has_value(), "it had no proposal while {} trials were running", i - told);
        if (i < told) study.tell(*trial, mixed_loss(trial->params));
      }
    }
  }

  void repeats() const { search(Space<Params>{param("x", Int{1, 3})}, x_of, {.max_trials = 30, .repeats = true}); }

  void reproducible() const {
    const auto run = [&](double factor, Direction direction, int budget) {
      return search(mixed_space(), [=](const Params& p) { return factor * mixed_loss(p); },
                    {.direction = direction, .max_trials = budget, .seed = 1});
    };
    const Trials<Params> plain = run(1, Direction::minimize, 40);
    require_same(plain, run(1, Direction::minimize, 25), "with another max_trials");
    require_same(plain, run(-1, Direction::maximize, 40), "when the negated objective is maximized");
    require_same(plain, run(0x1p-40, Direction::minimize, 40), "when the objective is scaled");
  }

  // Refusing them is fine. Quietly following the first is not.
  void several_objectives() const {
    const Space<Params> plane{param("x", Real{0, 1}), param("y", Real{0, 1})};
    const auto run = [&](double factor, Direction second) {
      const auto objective = [=](const Params& p) {
        return std::pair(x_of(p) + number(p, "y"), factor * (1 - x_of(p) + number(p, "y")));
      };
      return Study<Params>(plane, searcher_, {.direction = {Direction::minimize, second}, .max_trials = 80})
          .run(objective);
    };
    try {
      const Trials<Params> plain = run(1, Direction::minimize);
      int for_the_second = 0;
      for (std::size_t i = plain.size() / 2; i < plain.size(); ++i)
        for_the_second += x_of(plain[i].params) > 0.5 ? 1 : 0;
      require(for_the_second >= 8, "it neglects the second");
      require_same(plain, run(-0x1p40, Direction::maximize), "when the second is negated, scaled and maximized");
      resumes_with(2);
    } catch (const Error& error) {
      if (std::string_view(error.what()).find("one objective") == std::string_view::npos) throw;
    }
  }

  void resumable() const { resumes_with(1); }
  void never_feasible() const { resumes_with(1, false); }

  // Trials overlap, end out of order, and end in every way.
  void resumes_with(std::size_t objectives, bool ever_feasible = true) const {
    const Space<Params> space = mixed_space();
    History history(Problem{.schema = space.schema(), .seed = 1});
    AnySearcher::State veteran = searcher_.start(history.problem());
    Rng chance(2);
    for (std::size_t number = 0; number < 70; ++number) {
      Rng rng(1, number);
      Rng twin = rng;
      const Proposal proposal = veteran.propose(history, rng);
      if (number % 7 == 6) {
        require(searcher_.start(history.problem()).propose(history, twin).point == proposal.point,
                "after a restart it proposes another point for trial {}", number);
      }
      require(!proposal.point || space.schema().contains(*proposal.point), "trial {} is outside the space", number);
      history.start(proposal.point && history.admits(*proposal.point) ? *proposal.point
                                                                      : space.schema().sample(chance));
      while (history.pending().size() > chance.below(4)) {
        const std::size_t ending = history.pending()[chance.below(history.pending().size())];
        const Params params = space.decode(history[ending].point);
        const double loss = mixed_loss(params);
        Outcome result = outcome(ending, objectives == 1 ? Values{loss} : Values{loss, x_of(params)});
        if (!ever_feasible) result.excess = x_of(params);
        history.finish(ending, std::move(result));
      }
    }
  }

  static Outcome outcome(std::size_t number, Values values) {
    const double loss = values[0];
    if (is_nan(loss) || number % 11 == 10) return {.state = TrialState::failed};
    if (number % 11 == 5) return {.state = TrialState::pruned, .values = {loss}, .curve = {{1, loss}}};
    return {.state = TrialState::complete, .values = std::move(values), .excess = number % 11 == 7 ? 0.5 : -0.5};
  }

  AnySearcher searcher_;
  int long_run_;
};

}  // namespace detail

HONE_ON_USE std::vector<std::string> check_conformance(const AnySearcher& searcher, int long_run) {
  return detail::Conformance(searcher, long_run).faults();
}

}  // namespace hone
