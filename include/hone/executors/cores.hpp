// How many cores there are, and how workers share them.
#pragma once

#include <filesystem>
#include <locale>

#ifdef __linux__
#include <sched.h>
#endif

#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// The tightest CPU quota of the process's control groups and their ancestors, in whole cores.
int quota_cores(const std::filesystem::path& root);

}  // namespace detail

// The cores that this process may really use, given its affinity and its container's quota.
int usable_cores();

namespace detail {

// How an executor shares a budget of threads out. In its settings, 0 stands for the default.
struct ThreadShares {
  int workers;
  int threads_each;

  ThreadShares(const char* executor, int wanted_workers, int budget);
};

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/executors/cores_impl.hpp>
#endif
