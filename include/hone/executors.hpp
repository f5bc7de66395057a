// Where trials run. Mpi needs a library, and so has a header of its own.
#pragma once

#include <hone/executors/cores.hpp>
#include <hone/executors/threads.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <hone/executors/interrupt_guard.hpp>
#include <hone/executors/processes.hpp>
#endif
