// Saves a fitted model, pipeline or ensemble as one file.
#pragma once

#include <filesystem>
#include <string>

#include <hone/data/dataset.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/pipeline/held.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

std::string bytes_of_model(const Held& model, const Dataset& layout);
void write_model(const std::string& bytes, const std::filesystem::path& path);

}  // namespace detail

// The bytes of its file, with the names and codes of its `layout`. It may also be the result of `tune` or `automl`.
template <FittedModel Model>
std::string model_bytes(const Model& model) {
  if constexpr (requires { model.best_model(); }) {
    return model_bytes(model.best_model());
  } else if constexpr (detail::HasLayout<Model>) {
    return detail::bytes_of_model(detail::saved_form_of(model), model.layout);
  } else {
    return detail::bytes_of_model(detail::saved_form_of(model), {});
  }
}

// A file that is already there is replaced only once the new one is whole.
template <FittedModel Model>
void save_model(const Model& model, const std::filesystem::path& path) {
  detail::write_model(model_bytes(model), path);
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/storage/save_model_impl.hpp>
#endif
