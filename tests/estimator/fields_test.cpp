#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hone/estimator/fields.hpp>

#include "support/catch.hpp"

namespace {

struct Inner {
  int depth = 1;
};

struct Outer {
  Inner first{};
  std::optional<double> rate{};
  std::string label = "plain";
};

}  // namespace

TEST_CASE("Fields are visited in order, by name") {
  const Outer outer;
  std::vector<std::string_view> names;
  hone::detail::for_each_field(outer, [&](std::string_view name, const auto& /*field*/) { names.push_back(name); });
  CHECK(names == std::vector<std::string_view>{"first", "rate", "label"});
}

TEST_CASE("A visitor can assign to the fields") {
  Outer outer{{5}, 0.5, "changed"};
  hone::detail::for_each_field(outer, []<class Field>(std::string_view /*name*/, Field& field) { field = Field{}; });
  CHECK(outer.first.depth == 1);
  CHECK_FALSE(outer.rate.has_value());
  CHECK(outer.label.empty());
}

TEST_CASE("A field's name is found in each form of signature") {
  using hone::detail::field_name;
  CHECK(field_name("const char* f() [with FieldAddress Field = FieldAddress{((const void*)(& s<A>.value.A::rate))}]") ==
        "rate");
  CHECK(field_name("const char *f() [Field = FieldAddress{&specimen.value.rate}]") == "rate");
  CHECK(field_name("const char *__cdecl f<struct FieldAddress{const void*:&specimen<A>->value->rate}>(void)") ==
        "rate");
  CHECK(field_name("").empty());
}
