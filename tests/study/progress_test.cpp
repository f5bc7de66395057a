#include <array>
#include <chrono>
#include <fcntl.h>
#include <functional>
#include <string>
#include <sys/ioctl.h>
#include <thread>

#include <hone/searchers/grid.hpp>
#include <hone/study/progress.hpp>

#include "support/searchers.hpp"
#include "support/system.hpp"

namespace {

// What `work` writes to stderr, which is a terminal of that width, or with 0 a pipe.
std::string stderr_of(unsigned short width, const std::function<void()>& work) {
  std::array<int, 2> ends{};
  if (width == 0) {
    REQUIRE(::pipe(ends.data()) == 0);
  } else {
    ends[0] = ::posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((ends[0] >= 0 && ::unlockpt(ends[0]) == 0));
    ends[1] = ::open(::ptsname(ends[0]), O_RDWR | O_NOCTTY);
    const winsize size{24, width, 0, 0};
    ::ioctl(ends[1], TIOCSWINSZ, &size);
  }
  const Child child([&] {
    ::setenv("TERM", "xterm", 1);
    ::dup2(ends[1], STDERR_FILENO);
    work();
    return 0;
  });
  ::close(ends[1]);
  std::string text;
  for (char c = 0; ::read(ends[0], &c, 1) == 1;) text += c;
  ::close(ends[0]);
  return text;
}

void ten_trials(int milliseconds_each, hone::Progress progress = hone::Progress::automatic) {
  const auto slow = [=](const hone::Params& p) {
    return std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds_each)), bowl(p);
  };
  search(slow, unit_cube(1), hone::Grid{}, {.progress = progress});
}

}  // namespace

TEST_CASE("a slow search shows a line on a terminal, and is silent in a pipe") {
  const std::string shown = stderr_of(80, [] { ten_trials(150); });
  CHECK_THAT(shown, mentions(" left") && mentions("\r10/10 trials  best 0.00111111"));
  CHECK(shown.find('\n') == shown.size() - 1);
  CHECK(stderr_of(0, [] { ten_trials(120); }).empty());
  CHECK(stderr_of(80, [] { ten_trials(0); }).empty());
}

TEST_CASE("the line drops what matters least to fit its width") {
  const hone::detail::ProgressStatus status{.done = 30, .done_earlier = 10, .failed = 2, .best = 0.125, .total = 100};
  const hone::Seconds elapsed(10);
  CHECK(status.line(elapsed, 80) == "30/100 trials  best 0.125  2 failed  2.0/s  35 s left");
  CHECK(status.line(elapsed, 30) == "30/100  best 0.125  35 s left");
  for (std::size_t width = 0; width < 60; ++width) CHECK(status.line(elapsed, width).size() <= width);
  CHECK(hone::detail::ProgressStatus{.done = 1, .max_time = hone::Seconds(610)}.line(elapsed, 80) ==
        "1 trials  10 s each  10 min left");
}

TEST_CASE("rows mark new bests, and list folds if asked") {
  CHECK_THAT(stderr_of(0, [] { ten_trials(0, hone::Progress::trials); }),
             mentions("* trial 3    0.00111111") && mentions("\n  trial 4    0.0208642") && mentions("x0=0.444444\n"));
  const auto validated = [](const hone::Params&, hone::TrialContext& trial) {
    trial.set_validation({.score = 2, .test = {{.metric = "loss", .mean = 2, .folds = {1.5, 2.5}}}});
    return 2;
  };
  CHECK_THAT(stderr_of(0,
                       [&] {
                         hone::Study(unit_cube(1), hone::Grid{}, {.max_trials = 1, .progress = hone::Progress::folds})
                             .run(validated);
                       }),
             mentions("fold 0   1.5") && mentions("fold 1   2.5"));
}
