#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/executors/cores.hpp>
#include <hone/executors/threads.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/parallel.hpp>

namespace hone {

HONE_INLINE void Threads::run(Job& job) const {
  detail::require(batch >= 0, "Threads: batch is {}, but must be at least 0", batch);
  const detail::ThreadShares shares("Threads", workers, threads);
  const auto perform = [&](Task task) {
    task.threads = shares.threads_each;
    job.finish(task.number, job.evaluate(task, job));
  };
  if (batch == 0) {
    while (auto suspect = job.next_suspect(0)) perform(*std::move(suspect));
    detail::on_threads(shares.workers, [&](int worker) {
      const auto task = job.next(worker);
      if (task) perform(*task);
      return task.has_value();
    });
    return;
  }
  for (std::vector<Task> tasks; !(tasks = job.next_batch(detail::to_size(batch))).empty();) {
    std::atomic<std::size_t> taken = 0;
    detail::on_threads(std::min(shares.workers, static_cast<int>(tasks.size())), [&](int worker) {
      const std::size_t mine = taken++;
      if (mine >= tasks.size()) return false;
      tasks[mine].worker = worker;
      if (TrialContext waiting(tasks[mine], job); waiting.stop_requested()) {
        job.finish(tasks[mine].number, std::move(waiting).conclude({}));  // interrupted before it could begin
      } else {
        perform(std::move(tasks[mine]));
      }
      return true;
    });
  }
}

}  // namespace hone
