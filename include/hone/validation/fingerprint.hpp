// What a cross-validated score depends on, for a journal to compare. Journals store these hashes, so they never change.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <hone/data/dataset.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/random.hpp>
#include <hone/validation/cross_validator.hpp>

namespace hone::detail {

inline std::uint64_t hash_numbers(std::uint64_t hash, const auto& numbers) {
  hash = mix(hash, to_size(numbers.size()));
  for (std::size_t i = 0; i < to_size(numbers.size()); ++i) {
    const double number = to_double(numbers.data()[i]);
    hash = mix(hash, is_nan(number) ? 1 : std::bit_cast<std::uint64_t>(number));
  }
  return hash;
}

// Of the options, only what differs from the defaults is added, so that a new option never turns a stored journal away.
inline void add_fingerprint(NamedValues& fingerprint, const CrossValidator& validator, const TuneOptions& options,
                            std::optional<Steps> steps) {
  const Dataset& data = validator.data();
  const std::uint64_t cells = hash_numbers(hash_numbers(hash_numbers(0, data.x), data.y), data.weights);
  std::uint64_t rows = 0;
  for (std::size_t fold = 0; fold < validator.folds().size(); ++fold) {
    const Split split = validator.folds()[fold];
    rows = hash_numbers(hash_numbers(rows, split.train), split.test);
  }
  std::string metrics;
  for (const AnyMetric& metric : validator.metrics()) append_item(metrics, metric.name);

  fingerprint.emplace_back("data", fmt::format("{} rows, {} columns, hash {:016x}", data.rows(), data.x.cols(), cells));
  fingerprint.emplace_back("folds", fmt::format("{}, hash {:016x}", validator.folds().size(), rows));
  fingerprint.emplace_back("metrics", metrics);
  fingerprint.insert(fingerprint.end(), validator.metric_settings().begin(), validator.metric_settings().end());
  if (options.failure_score) fingerprint.emplace_back("failure_score", *options.failure_score);
  if (options.pooling == Pooling::pooled) fingerprint.emplace_back("pooled", true);
  if (!options.look_ahead) fingerprint.emplace_back("look_ahead", false);
  if (steps) fingerprint.emplace_back("steps", std::string(to_string(*steps)));
  if (steps != Steps::rows) return;
  fingerprint.emplace_back("row_shares.factor", options.row_shares.factor);
  fingerprint.emplace_back("row_shares.min_rows", options.row_shares.min_rows);
}

}  // namespace hone::detail
