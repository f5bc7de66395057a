// Search spaces whose values are pipelines and their parts.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/pipeline/compose.hpp>
#include <hone/pipeline/pipeline.hpp>
#include <hone/space.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// A domain of From, with each value wrapped in a To. `unwrap` finds the From in a To, or gives null.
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

Point completed_guess(const Schema& schema, const std::optional<Point>& guess);

// A length from 0 to `depth`, and then `depth` copies of `inner`, each active only if the length reaches it.
Layout repeated_layout(const Layout& inner, int depth);

// The space's base value, with a random sample for whatever that leaves unset.
template <class T>
T first_guess(const Space<T>& space) {
  return space.decode(completed_guess(space.schema(), space.guess()));
}

// The parameter that fills step I of a Pipeline, Chain or FeatureUnion.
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
    const auto inner = detail::lower<ValueOf<Inner>>(inner_);
    const std::size_t depth = detail::to_size(depth_);
    const std::size_t width = inner.layout.schema.size();
    return {detail::repeated_layout(inner.layout, depth_),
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

#ifndef HONE_COMPILED
#include <hone/pipeline/spaces_impl.hpp>
#endif
