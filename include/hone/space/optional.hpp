// A parameter that can be switched off.
#pragma once

#include <optional>
#include <utility>

#include <hone/schema/range.hpp>
#include <hone/space/codec.hpp>
#include <hone/space/field.hpp>

namespace hone {

// Nothing, or a value of the inner domain, as a std::optional. The switch has the path NAME.enabled.
template <Domain Inner>
class Optional {
 public:
  using value_type = std::optional<typename Inner::value_type>;

  explicit Optional(Inner inner) : inner_(std::move(inner)) {}

  template <class Field>
  static constexpr bool fills = [] {
    if constexpr (detail::is_optional<Field>) return detail::can_fill<Inner, typename Field::value_type>();
    return false;
  }();

  template <class Field>
  detail::Codec<Field> lower() const {
    using Held = typename Field::value_type;
    detail::Codec<Held> inner = detail::lower<Held>(inner_);
    detail::Layout layout;
    layout.schema.add(Dimension("enabled", Categories{.labels = {false, true}}));
    layout.graft(inner.layout.schema.find("enabled") ? "value" : "", inner.layout, Condition{0, {1}});
    return {std::move(layout),
            [decode = std::move(inner.decode)](detail::Reading reading, const Field* base) {
              if (reading.at->level() == 0) return Field();
              return Field(std::in_place, decode(reading.from(1), detail::held<Held>(base)));
            },
            [encode = std::move(inner.encode)](const Field& field, detail::Writing writing) {
              writing.put(field.has_value());
              if (field) encode(*field, writing.from(1));
            }};
  }

 private:
  Inner inner_;
};

// Optional{Optional{...}} is an optional of an optional. Without this reference it would be a copy of the inner one.
template <class Inner>
Optional(Optional<Inner>) -> Optional<Optional<Inner>>;

}  // namespace hone
