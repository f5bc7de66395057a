// Saves the result of AutoML as a C++ program.
#pragma once

#include <filesystem>
#include <ostream>

#include <hone/automl/result.hpp>
#include <hone/export/program.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Writes cpp_program for the winning ensemble. An existing file is replaced only once the new one is complete.
void export_cpp(const AutoMlResult& result, const std::filesystem::path& path, const ExportOptions& options = {});

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/automl/export_impl.hpp>
#endif
