// Choice and Bool.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/schema/range.hpp>
#include <hone/space/codec.hpp>
#include <hone/space/field.hpp>
#include <hone/space/label.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

template <class T>
struct OptionValue {
  using type = Owned<T>;
};
template <class T>
struct OptionValue<Option<T>> {
  using type = T;
};

template <class T>
concept OptionRange = detail::List<T> && !Text<T>;

template <class A, class B>
struct Join : std::common_type<A, B> {};
template <class A>
struct Join<A, std::nullopt_t> : std::conditional<is_optional<A>, A, std::optional<A>> {};
template <class B>
struct Join<std::nullopt_t, B> : Join<B, std::nullopt_t> {};

// The type that holds all of the options. std::nullopt among them makes it an optional.
template <class First, class... Rest>
struct CommonOption : OptionValue<First> {};
template <class First, class... Rest>
  requires(sizeof...(Rest) > 0)
struct CommonOption<First, Rest...> : Join<typename OptionValue<First>::type, typename CommonOption<Rest...>::type> {};

// Whether options of type T can fill the field. That each number fits is checked when the space is built.
template <class T, class Field>
constexpr bool options_fill() {
  if constexpr (is_optional<T> && is_optional<Field>) {
    return options_fill<typename T::value_type, typename Field::value_type>();
  } else if constexpr (Number<T> && Number<Field>) {
    return Integer<T> || std::floating_point<Field>;
  } else {
    const bool dangles = std::same_as<Field, std::string_view> && !std::same_as<T, Field>;
    return !is_optional<Field> && !dangles && converts_exactly<T, Field>();
  }
}

template <class Field, class T>
Field convert_option(const T& option) {
  if constexpr (is_optional<T> && is_optional<Field>) {
    return option ? Field(convert_option<typename Field::value_type>(*option)) : Field();
  } else if constexpr (Integer<T> && Number<Field>) {
    require(exactly<Field>(option).has_value(), "the option {} overflows its field", option);
    return static_cast<Field>(option);
  } else if constexpr (std::floating_point<T> && std::floating_point<Field>) {
    require(is_finite(to_double(static_cast<Field>(option))) == is_finite(to_double(option)),
            "the option {} overflows its field", option);
    return static_cast<Field>(option);
  } else {
    return option;
  }
}

// Labels can coincide, NaN is not equal to itself, and a container claims to have == even when its elements have none.
// So this compares part by part. It is false for what cannot be compared.
template <class T>
bool same_option([[maybe_unused]] const T& a, [[maybe_unused]] const T& b) {
  if constexpr (Scalar<T>) {
    return Value(a).is(b);
  } else if constexpr (is_optional<T>) {
    return a && b ? same_option(*a, *b) : !a && !b;
  } else if constexpr (requires { requires !std::same_as<ItemOf<T>, T>; }) {
    auto other = std::ranges::begin(b);
    for (const auto& item : a) {
      if (other == std::ranges::end(b) || !same_option<ItemOf<T>>(item, *other++)) return false;
    }
    return other == std::ranges::end(b);
  } else if constexpr (requires { std::tuple_size<T>::value, std::get<0>(a); }) {
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return (same_option(std::get<i>(a), std::get<i>(b)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (std::equality_comparable<T>) {
    return a == b;
  } else if constexpr (std::has_unique_object_representations_v<T>) {
    return std::memcmp(&a, &b, sizeof a) == 0;
  } else {
    return false;
  }
}

}  // namespace detail

// One of some options, which have no order. A lone range that is not a string means its elements.
template <class T>
class Choice {
 public:
  using value_type = T;

  Choice(std::initializer_list<std::type_identity_t<T>> options) { add_all(options); }
  Choice(std::initializer_list<Option<std::type_identity_t<T>>> options) { add_all(options); }

  template <detail::OptionRange Options>
    requires std::convertible_to<typename detail::OptionValue<detail::ItemOf<Options>>::type, T>
  explicit Choice(const Options& options) {
    add_all(options);
  }

  Choice() = default;

  // How likely each option is before anything is known. They need not sum to 1.
  [[nodiscard]] Choice weights(std::vector<double> weights) const {
    Choice changed = *this;
    changed.categories_.weights = std::move(weights);
    return changed;
  }

  template <class Field>
  static constexpr bool fills = detail::options_fill<T, Field>();

  template <class Field>
  detail::Codec<Field> lower() const {
    const auto options = std::make_shared<std::vector<Field>>();
    for (const T& option : options_) options->push_back(detail::convert_option<Field>(option));
    return {
        detail::Layout::single(categories_),
        [options](detail::Reading reading, const Field* /*base*/) -> Field { return (*options)[reading.at->level()]; },
        [options](const Field& field, detail::Writing writing) {
          const auto label = detail::label_of(field);
          for (const bool exactly : {true, false}) {
            for (std::size_t level = 0; level < options->size(); ++level) {
              const Field& option = (*options)[level];
              if (exactly ? detail::same_option(field, option) : label && label == detail::label_of(option)) {
                *writing.at = Coordinate::at_level(level);
                return;
              }
            }
          }
          writing.refuse(label ? label->quoted() : "not recognisable (give its label, or its type an ==)");
        }};
  }

 private:
  void add_all(const auto& options) {
    for (const auto& option : options) add(option);
    if (categories_.meanings.size() != options_.size()) categories_.meanings.clear();
  }

  void add(const T& option) {
    const auto label = detail::label_of(option);
    categories_.unlabelled = categories_.unlabelled || !label;
    categories_.labels.push_back(label.value_or(fmt::format("option {}", options_.size() + 1)));
    options_.push_back(option);
  }

  template <class U>
  void add(const Option<U>& option) {
    categories_.labels.emplace_back(option.label);
    options_.push_back(option.value);
    if (const auto meaning = detail::label_of<T>(option.value)) categories_.meanings.push_back(*meaning);
  }

  std::vector<T> options_;
  Categories categories_;
};

template <class First, class... Rest>
  requires(sizeof...(Rest) > 0 || !detail::OptionRange<First>)
Choice(First, Rest...) -> Choice<typename detail::CommonOption<First, Rest...>::type>;

template <detail::OptionRange Options>
Choice(const Options&) -> Choice<typename detail::OptionValue<detail::ItemOf<Options>>::type>;

// Without this, clang deduces nothing inside a template.
template <class T>
  requires(!detail::OptionRange<T>)
Choice(std::initializer_list<T>) -> Choice<typename detail::CommonOption<T>::type>;

template <class T>
Choice(Choice<T>) -> Choice<T>;

struct Bool {
  using value_type = bool;

  template <class Field>
  static constexpr bool fills = std::same_as<Field, bool>;

  template <class Field>
  detail::Codec<Field> lower() const {
    return Choice<Field>{false, true}.template lower<Field>();
  }
};

}  // namespace hone
