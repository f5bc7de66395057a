// Spaces whose values are pipelines and their parts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <hone/pipeline/compose.hpp>
#include <hone/pipeline/pipeline.hpp>
#include <hone/space.hpp>

namespace hone {
namespace detail {

// A domain whose values are wrapped in a To. `unwrap` finds one again, or gives null.
template <class To, class From>
struct Wrapped {
  using value_type = To;

  Codec<From> inner;
  const From* (*unwrap)(const To&);

  template <class Field>
  static constexpr bool fills = std::same_as<Field, To>;

  template <class Field>
  Codec<To> lower() const {
    return {inner.layout,
            [decode = inner.decode](Reading reading, const To* /*base*/) { return To{decode(reading, nullptr)}; },
            [encode = inner.encode, find = unwrap, searched = inner.layout.schema.size() > 0](const To& value,
                                                                                              Writing writing) {
              if (const From* found = find(value)) {
                encode(*found, writing);
              } else if (searched) {
                writing.refuse("of another type");
              }
            }};
  }
};

template <bool Categorical, Domain D, class To = OnKind<ValueOf<D>, Categorical>>
Wrapped<To, ValueOf<D>> on_kind(const D& domain) {
  return {lower<ValueOf<D>>(domain), [](const To& value) { return &value.step; }};
}

// The space's base value where it has one, with a sample for what is missing from it.
template <class T>
T first_guess(const Space<T>& space) {
  Point point = space.guess().value_or(Point(space.schema().size()));
  Rng rng;
  space.schema().complete(point, rng);
  return space.decode(point);
}

template <class Whole, std::size_t I, Domain D>
Param<Whole> part_of(const Branch<D>& part) {
  auto codec = in_parameter(part.name, [&] { return lower<ValueOf<D>>(part.domain); });
  return {{part.name, std::move(codec.layout)},
          [decode = std::move(codec.decode)](Reading reading, Whole& whole) {
            std::get<I>(whole.steps) = decode(reading, nullptr);
          },
          [encode = std::move(codec.encode)](const Whole& whole, Writing writing) {
            encode(std::get<I>(whole.steps), writing);
          }};
}

template <class Whole, Domain... Ds>
Space<Whole> space_of_parts(const Branch<Ds>&... parts) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return Space<Whole>(Whole(first_guess(Space<ValueOf<Ds>>(parts.domain))...), part_of<Whole, I>(parts)...);
  }(std::index_sequence_for<Ds...>{});
}

}  // namespace detail

// A named part of a pipeline's space: a domain, or a plain value with nothing to search.
template <class D>
auto step(std::string name, D domain) {
  return branch(std::move(name), std::move(domain));
}

template <Domain... Ds>
auto pipeline_space(const Branch<Ds>&... steps) {
  return detail::space_of_parts<Pipeline<ValueOf<Ds>...>>(steps...);
}

template <Domain... Ds>
auto chain_space(const Branch<Ds>&... steps) {
  return detail::space_of_parts<Chain<ValueOf<Ds>...>>(steps...);
}

template <Domain... Ds>
auto union_space(const Branch<Ds>&... steps) {
  return detail::space_of_parts<FeatureUnion<ValueOf<Ds>...>>(steps...);
}

template <Domain D>
auto numeric_only(const D& steps) {
  return detail::on_kind<false>(steps);
}

template <Domain D>
auto categorical_only(const D& steps) {
  return detail::on_kind<true>(steps);
}

// The same domain, giving an AnyStep or an AnyEstimator.
template <class Any, Domain D>
detail::Wrapped<Any, ValueOf<D>> erased(const D& domain) {
  return {detail::lower<ValueOf<D>>(domain), [](const Any& value) { return value.template get<ValueOf<D>>(); }};
}

// From none to `depth` values of a domain, as a std::vector. Their paths are NAME.length, NAME.1, NAME.2 and so on.
template <Domain Inner>
class UpTo {
 public:
  using value_type = std::vector<ValueOf<Inner>>;

  UpTo(int depth, Inner inner) : depth_(depth), inner_(std::move(inner)) {}

  template <class Field>
  static constexpr bool fills = std::same_as<Field, value_type>;

  template <class Field>
  detail::Codec<value_type> lower() const {
    detail::require(depth_ >= 1 && depth_ <= 100, "UpTo: depth is {}, but must be from 1 to 100", depth_);
    const auto inner = detail::lower<ValueOf<Inner>>(inner_);
    const std::size_t depth = detail::to_size(depth_);
    const std::size_t width = inner.layout.schema.size();
    detail::Layout layout;
    layout.graft("length", detail::lower<int>(Int{0, depth_}).layout, std::nullopt);
    for (std::size_t place = 1; place <= depth; ++place) {
      std::vector<std::uint64_t> lengths(depth + 1 - place);
      std::iota(lengths.begin(), lengths.end(), place);
      layout.graft(std::to_string(place), inner.layout, Condition{0, std::move(lengths)});
    }
    return {std::move(layout),
            [decode = inner.decode, width](detail::Reading reading, const value_type* /*base*/) {
              value_type values;
              while (values.size() < reading.at->level())
                values.push_back(decode(reading.from(1 + values.size() * width), nullptr));
              return values;
            },
            [encode = inner.encode, width, depth](const value_type& values, detail::Writing writing) {
              writing.put(values.size());
              for (std::size_t i = 0; i < std::min(values.size(), depth); ++i)
                encode(values[i], writing.from(1 + i * width));
            }};
  }

 private:
  int depth_;
  Inner inner_;
};

}  // namespace hone
