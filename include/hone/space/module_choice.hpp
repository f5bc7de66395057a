// A choice between alternatives that have parameters of their own.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <hone/schema/range.hpp>
#include <hone/space/codec.hpp>
#include <hone/space/field.hpp>
#include <hone/space/label.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// A branch with nothing to search.
template <class T>
struct Fixed {
  using value_type = T;
  T value;

  template <class Field>
  static constexpr bool fills = std::same_as<Field, T>;

  template <class Field>
  Codec<T> lower() const {
    return {{}, [fixed = value](Reading, const T*) { return fixed; }, [](const T&, Writing) {}};
  }
};

template <class Variant, class... Types>
struct Distinct : std::type_identity<Variant> {};
template <class Only>
struct Distinct<std::variant<Only>> : std::type_identity<Only> {};
template <class... Seen, class Next, class... Rest>
struct Distinct<std::variant<Seen...>, Next, Rest...>
    : Distinct<
          std::conditional_t<(std::same_as<Next, Seen> || ...), std::variant<Seen...>, std::variant<Seen..., Next>>,
          Rest...> {};

template <class Field>
struct LoweredBranch {
  Codec<Field> codec;
  std::size_t offset;
  std::function<bool(const Field&)> has_type;
  std::function<bool(const Field&, Reading)> gives;  // false if it is certain that the branch gives another value
};

// Branches may share a type, so each is tried. The value must then belong to just one.
template <class Field>
void encode_branch(const std::vector<LoweredBranch<Field>>& branches, const Field& field, Writing writing) {
  std::vector<std::size_t> typed;
  for (std::size_t level = 0; level < branches.size(); ++level) {
    if (branches[level].has_type(field)) typed.push_back(level);
  }
  if (typed.size() > 1) {
    std::erase_if(typed, [&](std::size_t level) {
      const LoweredBranch<Field>& branch = branches[level];
      Point scratch(branch.codec.layout.schema.size());
      std::string misfit;
      branch.codec.encode(field, {scratch.data(), writing.dimensions + branch.offset, &misfit});
      return !misfit.empty() || !branch.gives(field, {.at = scratch.data(), .lenient = true});
    });
  }
  if (typed.size() != 1) {
    writing.refuse(typed.empty() ? "in no branch" : "in several branches (give the point by name instead)");
    return;
  }
  *writing.at = Coordinate::at_level(typed[0]);
  branches[typed[0]].codec.encode(field, writing.from(branches[typed[0]].offset));
}

}  // namespace detail

template <Domain D>
struct Branch {
  std::string name;
  D domain;
};

// A branch of a ModuleChoice: a domain, a Space, or a plain value with nothing to search.
template <class D>
auto branch(std::string name, D domain) {
  if constexpr (Domain<D>) {
    return Branch<D>{std::move(name), std::move(domain)};
  } else {
    return Branch<detail::Fixed<detail::Owned<D>>>{std::move(name), {std::move(domain)}};
  }
}

// One of several branches, each with parameters of its own, as a std::variant. Branches match alternatives by type.
// If all have one type it gives that type, which makes a union of grids.
template <Domain... Domains>
class ModuleChoice {
 public:
  using value_type = typename detail::Distinct<std::variant<>, typename Domains::value_type...>::type;

  explicit ModuleChoice(Branch<Domains>... branches) : branches_(std::move(branches)...) {}

  // How likely each branch is before anything is known. They need not sum to 1.
  [[nodiscard]] ModuleChoice weights(std::vector<double> weights) const {
    ModuleChoice changed = *this;
    changed.weights_ = std::move(weights);
    return changed;
  }

  template <class Field>
  static constexpr bool fills = ((std::same_as<typename Domains::value_type, Field> ||
                                  detail::is_alternative<typename Domains::value_type, Field>) &&
                                 ...);

  template <class Field>
  detail::Codec<Field> lower() const {
    const auto lowered = std::make_shared<std::vector<detail::LoweredBranch<Field>>>();
    detail::Layout layout = std::apply(
        [&](const auto&... branches) {
          auto whole = detail::Layout::single(Categories{.labels = {Value(branches.name)...}, .weights = weights_});
          (lowered->push_back(lower_branch<Field>(branches, lowered->size(), whole)), ...);
          return whole;
        },
        branches_);
    return {
        std::move(layout),
        [lowered](detail::Reading reading, const Field* base) {
          const auto& chosen = (*lowered)[reading.at->level()];
          return chosen.codec.decode(reading.from(chosen.offset), base);
        },
        [lowered](const Field& field, detail::Writing writing) { detail::encode_branch(*lowered, field, writing); }};
  }

 private:
  template <class Field, class D>
  static detail::LoweredBranch<Field> lower_branch(const Branch<D>& branch, std::size_t level, detail::Layout& whole) {
    using Own = typename D::value_type;
    detail::require(!branch.name.empty(), "a branch has an empty name");
    detail::Codec<Field> codec = detail::in_parameter(branch.name, [&] { return detail::lower<Field>(branch.domain); });
    const std::size_t offset = whole.graft(branch.name, codec.layout, Condition{0, {level}});
    auto gives = [decode = codec.decode]([[maybe_unused]] const Field& field,
                                         [[maybe_unused]] detail::Reading reading) {
      if constexpr (std::equality_comparable<Own> && !detail::List<Own>) {
        const Field given = decode(reading, &field);
        return *detail::held<Own>(&given) == *detail::held<Own>(&field);
      } else {
        return true;
      }
    };
    return {std::move(codec), offset, [](const Field& field) { return detail::held<Own>(&field) != nullptr; }, gives};
  }

  std::tuple<Branch<Domains>...> branches_;
  std::vector<double> weights_;
};

}  // namespace hone
