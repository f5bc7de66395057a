// The progress line on stderr.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstddef>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include <hone/core/history.hpp>
#include <hone/study/progress_rows.hpp>
#include <hone/support/terminal.hpp>
#include <hone/support/text.hpp>

namespace hone {

namespace detail {

struct ProgressStatus {
  std::size_t done = 0;
  std::size_t done_earlier = 0;  // before this run
  std::size_t failed = 0;
  std::optional<double> best{};
  std::optional<std::size_t> total{};
  std::optional<Seconds> max_time{};

  // If the line is too wide, the parts that matter least are dropped.
  std::string line(Seconds elapsed, std::size_t width) const {
    const double rate = to_double(done - done_earlier) / std::max(elapsed.count(), 1e-9);
    std::optional<Seconds> left;
    if (total && rate > 0) left = Seconds(to_double(*total - std::min(done, *total)) / rate);
    if (max_time) left = std::min(left.value_or(*max_time), std::max(*max_time - elapsed, Seconds{}));

    const std::string count = total ? fmt::format("{}/{}", done, *total) : fmt::format("{}", done);
    std::string value;
    std::string failures;
    std::string end;
    if (best) value = fmt::format("  best {}", brief(*best));
    if (failed > 0) failures = fmt::format("  {} failed", failed);
    if (left && *left > Seconds{}) end = fmt::format("  {} left", brief(Seconds(std::ceil(left->count()))));
    const std::string pace = rate >= 1 ? fmt::format("  {:.{}f}/s", rate, rate < 10 ? 1 : 0)
                                       : fmt::format("  {} {}", brief(rate == 0 ? elapsed : Seconds(1 / rate)),
                                                     rate == 0 ? "so far" : "each");
    for (const char* parts : {"{0} trials{1}{2}{3}{4}", "{0}{1}{3}{4}", "{0}{1}{4}", "{0}{1}"}) {
      std::string text = fmt::format(fmt::runtime(parts), count, value, failures, pace, end);
      if (text.size() <= width) return text;
    }
    return fmt::format("{:.{}}", count, width);
  }
};

// A thread of its own redraws the line, so that it moves during a long trial too.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(Progress level) : level_(level), has_line_(level == Progress::line) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay() { close(); }

  // For `run`. With ask and tell, the program may be printing between trials, so there is no line by default.
  void show_on_terminal() {
    if (level_ == Progress::automatic && terminal_width() > 0) has_line_ = true;
  }

  bool is_open() const { return open_; }

  // Not before the first trial, since worker processes must be forked before there is any thread.
  void open(const History& history, std::optional<std::size_t> total, std::optional<Seconds> max_time) {
    open_ = true;
    began_ = Clock::now();
    status_ = {.done = history.finished().size(),
               .done_earlier = history.finished().size(),
               .total = total,
               .max_time = max_time};
    for (const std::size_t number : history.finished())
      status_.failed += history[number].state == TrialState::failed ? 1U : 0U;
    note_best(history);
    if (has_line_) ticker_ = std::thread([this] { tick(); });
  }

  void on_finish(const History& history, const Record& trial) {
    if (open_) print_rows(level_, history, trial);
    if (!ticker_.joinable()) return;
    const std::scoped_lock lock(mutex_);
    status_.done = history.finished().size();
    status_.failed += trial.state == TrialState::failed ? 1U : 0U;
    note_best(history);
  }

  // Leaves the last state on the screen, if there was a line at all.
  void close() {
    if (!ticker_.joinable()) return;
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    ticker_.join();
    status_.max_time.reset();
    if (status_.total != status_.done) status_.total.reset();
    if (drawn_) draw(true);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void note_best(const History& history) {
    if (history.best() == nullptr || history.objectives() != 1) return;
    status_.best = history.problem().directions.sign() * history.mean_loss(*history.best());
  }

  // Redraws the line until the display closes. If stderr is not a terminal, it adds a line every ten seconds.
  void tick() {
    const auto interval = std::chrono::milliseconds(terminal_width() > 0 ? 200 : 10'000);
    std::unique_lock lock(mutex_);
    for (auto pause = std::chrono::milliseconds(1000); !wake_.wait_for(lock, pause, [&] { return closing_; });
         pause = interval) {
      draw(false);
    }
  }

  // The line stops a cell short of the edge, so it never wraps. The cursor is left at its start, so that whatever
  // the program prints takes its place.
  void draw(bool last) {
    const std::size_t width = terminal_width();
    const std::string text = status_.line(Clock::now() - began_, width > 0 ? width - 1 : 200);
    std::fputs(fmt::format(fmt::runtime(width > 0 ? "\r{}\x1b[K{}" : "{}\n"), text, last ? '\n' : '\r').c_str(),
               stderr);
    drawn_ = true;
  }

  Progress level_;
  bool has_line_;
  bool open_ = false;
  Clock::time_point began_;
  std::thread ticker_;
  std::mutex mutex_;
  std::condition_variable wake_;
  ProgressStatus status_;
  bool closing_ = false;
  bool drawn_ = false;
};

}  // namespace detail
}  // namespace hone
