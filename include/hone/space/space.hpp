// A typed search space.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/schema/schema.hpp>
#include <hone/space/codec.hpp>
#include <hone/space/field.hpp>
#include <hone/space/index_vector.hpp>
#include <hone/space/param.hpp>
#include <hone/space/params.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>

namespace hone {
namespace detail {

// `earlier` is null for the first parameter.
std::shared_ptr<const ParamTable> with_entry(const ParamTable* earlier, const Placement& placed,
                                             const Param<Params>& param);

Codec<Params> params_codec(Layout layout, const std::shared_ptr<const ParamTable>& table);

}  // namespace detail

// A set of values of T: the user's struct, filled in by parameters; Params, built at run time; or what one domain
// gives.
template <class T>
class Space {
 public:
  using value_type = T;

  template <std::convertible_to<Param<T>>... Fields>
  explicit(sizeof...(Fields) > 0) Space(const Fields&... params)
    requires std::default_initializable<T>
  {
    codec_.decode = [](detail::Reading, const T* outer) { return outer != nullptr ? *outer : T{}; };
    (add(params), ...);
  }

  // `base` supplies the fields that are not searched.
  template <std::convertible_to<Param<T>>... Fields>
  explicit Space(T base, const Fields&... params) : base_(std::make_shared<const T>(std::move(base))) {
    codec_.decode = [own = base_](detail::Reading, const T* /*outer*/) { return *own; };
    (add(params), ...);
  }

  template <Domain D>
    requires(!std::same_as<D, Space> && detail::can_fill<D, T>())
  explicit Space(const D& domain) : codec_(detail::lower<T>(domain)) {}

  Space& add(const Param<T>& param) {
    detail::Placement placed = param.spec.place_after(codec_.layout, names_);
    if constexpr (std::same_as<T, Params>) {
      table_ = detail::with_entry(table_.get(), placed, param);
      codec_ = detail::params_codec(std::move(placed.layout), table_);
    } else {
      add_field(std::move(placed.layout), placed.offset, placed.condition, param);
    }
    names_.push_back(param.spec.name);
    return *this;
  }

  // Only the values for which `rule` is true. The others cost no trial.
  template <std::predicate<const T&> Rule>
  [[nodiscard]] Space where(Rule rule) const {
    Space changed = *this;
    changed.rules_.emplace_back(std::move(rule));
    return changed;
  }

  const Schema& schema() const { return codec_.layout.schema; }

  std::vector<std::string> paths() const {
    std::vector<std::string> paths;
    for (const Dimension& dimension : schema()) paths.push_back(dimension.path);
    return paths;
  }

  // The number of points before `where` is applied, or `uncountable`.
  std::uint64_t size() const { return schema().count(); }

  T sample(Rng& rng) const {
    constexpr int draws = 1'000'000;
    for (int draw = 0; draw < draws; ++draw) {
      if (const Point point = schema().sample(rng); allows(point)) return decode(point);
    }
    detail::fail("none of {} samples passes the space's `where`", draws);
  }

  T sample(std::uint64_t seed) const {
    Rng rng(seed);
    return sample(rng);
  }

  // The active parameters in order: options and branches by their index, and numbers as they are.
  IndexVector to_indices(const T& value) const { return detail::to_indices(schema(), encode(value)); }
  T from_indices(const IndexVector& indices) const { return decode(detail::from_indices(schema(), indices)); }

  T decode(const Point& point) const { return codec_.decode({point.data()}, nullptr); }

  // Likewise, but a setter that throws is passed over. The trial that this fails still needs parameters to show.
  T decode_leniently(const Point& point) const { return codec_.decode({.at = point.data(), .lenient = true}, nullptr); }

  // Throws if a searched field is outside its domain.
  Point encode(const T& value) const {
    std::string misfit;
    Point point = encode_what_fits(value, misfit);
    if (!misfit.empty()) throw Error(misfit);
    return point;
  }

  // The base value, if one was given, as a first guess. Fields that lie outside their domains are unset.
  std::optional<Point> guess() const {
    std::string misfit;
    return base_ ? std::optional(encode_what_fits(*base_, misfit)) : std::nullopt;
  }

  bool constrained() const { return codec_.layout.constrained || !rules_.empty(); }

  // Whether the point passes every `where`, also those of nested spaces.
  bool allows(const Point& point) const {
    bool allowed = true;
    if (constrained()) decode_checked(codec_.decode, rules_, {point.data(), &allowed, true}, nullptr);
    return allowed;
  }

  template <class Field>
  static constexpr bool fills = std::same_as<Field, T>;

  template <class Field>
  detail::Codec<T> lower() const {
    detail::Codec<T> codec = codec_;
    if (rules_.empty()) return codec;
    codec.layout.constrained = true;
    codec.decode = [decode = codec_.decode, rules = rules_](detail::Reading reading, const T* outer) {
      return decode_checked(decode, rules, reading, outer);
    };
    return codec;
  }

 private:
  using Rules = std::vector<std::function<bool(const T&)>>;

  static T decode_checked(const auto& decode, const Rules& rules, detail::Reading reading, const T* outer) {
    T value = decode(reading, outer);
    if (reading.allowed != nullptr) {
      for (const auto& rule : rules) *reading.allowed = *reading.allowed && rule(value);
    }
    return value;
  }

  Point encode_what_fits(const T& value, std::string& misfit) const {
    Point point(schema().size());
    if (!point.empty()) codec_.encode(value, {point.data(), &schema()[0], &misfit});
    return point;
  }

  void add_field(detail::Layout layout, std::size_t offset, const std::optional<Condition>& condition,
                 const Param<T>& param) {
    const auto earlier = std::make_shared<const detail::Codec<T>>(
        detail::Codec<T>{{}, std::move(codec_.decode), std::move(codec_.encode)});
    codec_ = {std::move(layout),
              [=, write = param.write](detail::Reading reading, const T* outer) {
                T value = earlier->decode(reading, outer);
                if (!condition || condition->holds(reading.at)) write(reading.from(offset), value);
                return value;
              },
              [=, read = param.read](const T& value, detail::Writing writing) {
                earlier->encode(value, writing);
                if (!condition || condition->holds(writing.at)) read(value, writing.from(offset));
              }};
  }

  std::shared_ptr<const T> base_;

  detail::Codec<T> codec_{{}, nullptr, [](const T&, detail::Writing) {}};
  Rules rules_;
  std::vector<std::string> names_;
  std::shared_ptr<const detail::ParamTable> table_;
};

template <class Owner, class... Rest>
Space(Param<Owner>, Rest...) -> Space<Owner>;

template <Domain D>
Space(D) -> Space<typename D::value_type>;

// What a search over the domain passes to the objective.
template <Domain D>
using ValueOf = typename D::value_type;

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/space/space_impl.hpp>
#endif
