#include <hone/executors/cores_impl.hpp>
#include <hone/executors/processes_impl.hpp>
#include <hone/executors/threads_impl.hpp>
