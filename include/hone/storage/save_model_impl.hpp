#pragma once

#include <cstddef>
#include <ostream>
#include <utility>
#include <variant>

#include <hone/storage/model/file_format.hpp>
#include <hone/storage/model/form_maker.hpp>
#include <hone/storage/model/model_restoring.hpp>
#include <hone/storage/save_model.hpp>
#include <hone/storage/saved_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/write_file.hpp>

namespace hone::detail {

// Of a model that was fitted on a bare matrix, and so has no layout. Pipelines and ensembles always have one.
inline Eigen::Index inputs_of(const ModelForm& form) {
  const auto inputs = [](const auto& kind) -> Eigen::Index {
    if constexpr (requires { restore(kind); }) return restore(kind).inputs;
    return 0;
  };
  return std::visit(inputs, form.kind);
}

HONE_INLINE std::string bytes_of_model(const Held& model, const Dataset& layout) try {
  FileForm form{layout.columns, layout.target_name, layout.class_names, FormMaker::of_model(model)};
  if (form.columns.empty()) form.columns.resize(to_size(layout.x.cols() > 0 ? layout.x.cols() : inputs_of(form.model)));
  for (std::size_t i = 0; i < form.columns.size(); ++i) {
    if (form.columns[i].name.empty()) form.columns[i].name = fmt::format("column{}", i + 1);
  }
  std::string bytes = encode_model(form);
  const SavedModel trial(bytes);  // what would not load is refused now, while it can still be fitted again
  return bytes;
} catch (const Error& error) {
  fail("cannot save the model: {}", error.what());
}

HONE_INLINE void write_model(const std::string& bytes, const std::filesystem::path& path) {
  write_file(path, [&](std::ostream& out) { out.write(bytes.data(), std::ssize(bytes)); });
}

}  // namespace hone::detail
