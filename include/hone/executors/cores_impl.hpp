#pragma once

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <limits>
#include <string>
#include <thread>

#include <hone/executors/cores.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

HONE_INLINE int quota_cores(const std::filesystem::path& root) {
  const auto open = [](const std::filesystem::path& path) {
    std::ifstream in(path);
    in.imbue(std::locale::classic());
    return in;
  };
  double cores = std::numeric_limits<int>::max();
  std::ifstream groups = open(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t colon = line.find(":/");
    if (colon == std::string::npos) continue;
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":cpu:") == std::string::npos && line.find("cpu,") == std::string::npos &&
        line.find(",cpu:") == std::string::npos)
      continue;
    for (std::filesystem::path group = line.substr(colon + 2);; group = group.parent_path()) {
      double quota = 0;  // stays 0 for "max", and is -1 for no limit in version 1
      double period = 0;
      if (unified) {
        open(root / "sys/fs/cgroup" / group / "cpu.max") >> quota >> period;
      } else {
        open(root / "sys/fs/cgroup/cpu" / group / "cpu.cfs_quota_us") >> quota;
        open(root / "sys/fs/cgroup/cpu" / group / "cpu.cfs_period_us") >> period;
      }
      if (quota > 0 && period > 0) cores = std::min(cores, quota / period);
      if (!group.has_relative_path()) break;
    }
  }
  return std::max(1, static_cast<int>(cores));
}

}  // namespace detail

HONE_INLINE int usable_cores() {
  int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
#ifdef __linux__
  if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  cores = std::min(cores, detail::quota_cores("/"));
#endif
  return cores;
}

namespace detail {

HONE_INLINE ThreadShares::ThreadShares(const char* executor, int wanted_workers, int budget) {
  require(wanted_workers >= 0 && wanted_workers <= 10'000, "{}: workers is {}, but must be from 0 to 10000", executor,
          wanted_workers);
  require(budget >= 0, "{}: threads is {}, but must be at least 0", executor, budget);
  workers = wanted_workers > 0 ? wanted_workers : budget > 0 ? budget : usable_cores();
  threads_each = std::max(1, budget / workers);
}

}  // namespace detail
}  // namespace hone
