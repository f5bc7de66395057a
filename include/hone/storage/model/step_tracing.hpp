// For each kind of step from a file: checks that it is safe to run on its input, and gives the sources of its output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <hone/storage/model/forms.hpp>
#include <hone/storage/model/lineage.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

inline Sources trace(const Selection& step, const Sources& input, Lineage& /*lineage*/) {
  check_inputs(step.inputs, input);
  Sources output;
  for (const Eigen::Index column : step.kept) output.push_back(source_at(input, column));
  return output;
}

inline Sources trace(const Scaling& step, const Sources& input, Lineage& /*lineage*/) {
  check_inputs(std::ssize(step.centres), input);
  check_inputs(std::ssize(step.scales), input);
  return input;
}

inline Sources trace(const Normalizer::Model& step, const Sources& input, Lineage& lineage) {
  check_inputs(std::ssize(step.categorical), input);
  Sources numbers;
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (!step.categorical[i]) numbers.push_back(input[i]);
  }
  const std::uint32_t norm = lineage.join(std::move(numbers));
  Sources output = input;
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (!step.categorical[i]) output[i] = norm;
  }
  return output;
}

inline Sources trace(const Binarizer::Model& step, const Sources& input, Lineage& /*lineage*/) {
  check_inputs(std::ssize(step.categorical), input);
  return input;
}

inline Sources trace(const Imputer::Model& step, const Sources& input, Lineage& /*lineage*/) {
  check_inputs(std::ssize(step.fills), input);
  Sources output = input;
  for (const Eigen::Index column : step.flagged) output.push_back(source_at(input, column));
  return output;
}

inline Sources trace(const OneHotEncoder::Model& step, const Sources& input, Lineage& /*lineage*/) {
  check_inputs(std::ssize(step.vocabularies), input);
  Sources output;
  for (std::size_t i = 0; const auto& known : step.vocabularies)
    output.insert(output.end(), known ? known->values.size() : 1, input[i++]);
  return output;
}

inline Sources trace(const OrdinalEncoder::Model& step, const Sources& input, Lineage& /*lineage*/) {
  check_inputs(std::ssize(step.vocabularies), input);
  return input;
}

inline Sources trace(const PolynomialFeatures::Model& step, const Sources& input, Lineage& lineage) {
  check_inputs(step.inputs, input);
  Sources output = input;
  for (const auto& [earlier, factor] : step.products)
    output.push_back(lineage.join({source_at(output, earlier), source_at(input, factor)}));
  return output;
}

inline Sources trace(const Pca::Model& step, const Sources& input, Lineage& lineage) {
  check_inputs(step.means.size(), input);
  check_inputs(step.directions.rows(), input);
  require(step.scales.size() == step.directions.cols() && step.directions.size() > 0, "a Pca is incomplete");
  return Sources(to_size(step.scales.size()), lineage.join(input));
}

inline Sources trace(const KMeansFeatures::Model& step, const Sources& input, Lineage& lineage) {
  check_inputs(step.centres.cols(), input);
  return Sources(to_size(step.centres.rows()), lineage.join(input));
}

inline Sources trace(const DateFeatures::Model& step, const Sources& input, Lineage& lineage) {
  using Part = DateFeatures::Part;
  Sources output = trace(Selection{step.passed, step.inputs}, input, lineage);
  for (const DateFeatures::Feature& feature : step.features) {
    require(feature.part >= Part::trend && feature.part <= Part::hour, "it has an unknown part of a date");
    const std::uint32_t date = source_at(input, feature.column);
    output.push_back(feature.part == Part::difference ? lineage.join({date, source_at(input, feature.other)}) : date);
  }
  return output;
}

}  // namespace hone::detail
