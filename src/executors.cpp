#include <hone/executors/cores_impl.hpp>
#include <hone/executors/threads_impl.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/executors/processes_impl.hpp>
#endif
