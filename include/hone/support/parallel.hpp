// Running a loop on several threads.
#pragma once

#include <functional>

#include <hone/support/config.hpp>

namespace hone::detail {

// Each of `count` threads, the caller's among them, calls `step(thread)` until that returns false or one throws.
// The first exception is thrown again once all have ended.
void on_threads(int count, const std::function<bool(int)>& step);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/support/parallel_impl.hpp>
#endif
