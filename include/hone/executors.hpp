// Where trials run. Mpi needs a library, and so has a header of its own.
#pragma once

#include <hone/core/platform.hpp>
#include <hone/executors/threads.hpp>

#if HONE_POSIX
#include <hone/executors/interrupt_guard.hpp>
#include <hone/executors/processes.hpp>
#endif
