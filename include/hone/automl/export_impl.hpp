#pragma once

#include <string>

#include <hone/automl/export.hpp>
#include <hone/support/config.hpp>
#include <hone/support/write_file.hpp>

namespace hone {

HONE_INLINE void export_cpp(const AutoMlResult& result, const std::filesystem::path& path,
                            const ExportOptions& options) {
  const std::string program = cpp_program(result.estimator, result.layout, options);
  detail::write_file(path, [&](std::ostream& out) { out << program; });
}

}  // namespace hone
