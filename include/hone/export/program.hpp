// Writes an estimator as a C++ program.
#pragma once

#include <optional>
#include <string>

#include <hone/data/dataset.hpp>
#include <hone/export/model_source.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The names of the training file's columns of weights and groups, which a Dataset does not keep.
struct ExportOptions {
  std::optional<std::string> weights{};
  std::optional<std::string> groups{};
};

// A program that rebuilds the estimator with every step and seed, for data with the columns of `like`.
std::string cpp_program(const AnyEstimator& estimator, const Dataset& like, const ExportOptions& options = {});

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/export/program_impl.hpp>
#endif
