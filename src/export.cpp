#include <hone/export/model_source_impl.hpp>
#include <hone/export/program_impl.hpp>
