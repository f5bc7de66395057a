#pragma once

#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include <hone/support/config.hpp>
#include <hone/support/parallel.hpp>

namespace hone::detail {

HONE_INLINE void on_threads(int count, const std::function<bool(int)>& step) {
  std::atomic<bool> failed = false;
  std::exception_ptr error;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
  };
  const auto loop = [&](int thread) {
    guarded([&] {
      while (!failed && step(thread)) {
      }
    });
  };
  std::vector<std::thread> threads;
  guarded([&] {
    for (int thread = 1; thread < count; ++thread) threads.emplace_back(loop, thread);
  });
  loop(0);
  for (std::thread& thread : threads) thread.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace hone::detail
