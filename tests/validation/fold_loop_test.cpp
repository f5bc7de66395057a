#include <cstddef>
#include <exception>
#include <stdexcept>
#include <utility>
#include <vector>

#include <hone/validation/fold_loop.hpp>

#include "support/catch.hpp"

TEST_CASE("the fold loop hands results over in order on any number of threads, until it is told to stop") {
  using hone::detail::FoldResult;
  std::vector<double> seen;
  std::size_t last = 6;
  hone::detail::FoldLoop loop{.folds = 7,
                              .threads = GENERATE(1, 3, 20),
                              .evaluate =
                                  [](std::size_t fold) {
                                    if (fold == 2) throw std::runtime_error("no fit");
                                    return FoldResult{.test_scores = {static_cast<double>(fold)}};
                                  },
                              .after_fold =
                                  [&](std::size_t fold, FoldResult& result) {
                                    seen.push_back(result.test_scores.at(0));
                                    return fold > last;
                                  }};
  CHECK_THROWS_WITH(loop.run(), "no fit");
  CHECK(std::exchange(seen, {}) == std::vector<double>{0, 1});

  loop.on_failure = [](std::size_t /*fold*/, const std::exception& /*error*/) {
    return FoldResult{.test_scores = {-1}};
  };
  CHECK(loop.run());
  CHECK(std::exchange(seen, {}) == std::vector<double>{0, 1, -1, 3, 4, 5, 6});

  last = 0;  // the failure of a later fold in the same batch is never looked at
  loop.on_failure = nullptr;
  CHECK((!loop.run() && seen.size() == 2));
}
