#pragma once

#include <cstdint>
#include <numeric>

#include <hone/pipeline/spaces.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE Point completed_guess(const Schema& schema, const std::optional<Point>& guess) {
  Point point = guess.value_or(Point(schema.size()));
  Rng rng;
  schema.complete(point, rng);
  return point;
}

HONE_INLINE Layout repeated_layout(const Layout& inner, int depth) {
  constexpr int most = 100;
  require(depth >= 1 && depth <= most, "UpTo: depth is {}, but must be from 1 to {}", depth, most);
  Layout layout;
  layout.graft("length", lower<int>(Int{0, depth}).layout, std::nullopt);
  for (std::size_t place = 1; place <= to_size(depth); ++place) {
    std::vector<std::uint64_t> lengths(to_size(depth) + 1 - place);
    std::iota(lengths.begin(), lengths.end(), place);
    layout.graft(std::to_string(place), inner, Condition{0, std::move(lengths)});
  }
  return layout;
}

}  // namespace hone::detail
