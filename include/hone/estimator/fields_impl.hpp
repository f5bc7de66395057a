#pragma once

#include <cstdlib>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

#include <hone/estimator/fields.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE std::string name_of(const std::type_info& type) {
  std::string name = type.name();
#if __has_include(<cxxabi.h>)
  const auto release = [](char* text) { std::free(text); };
  const std::unique_ptr<char, decltype(release)> plain(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr));
  if (plain) name = plain.get();
#endif
  for (const std::string_view noise : {"__cxx11::", "__1::", "(anonymous namespace)::", " "}) {
    for (std::size_t at = name.find(noise); at != std::string::npos; at = name.find(noise, at))
      name.erase(at, noise.size());
  }
  return name;
}

// A signature ends in `::name)}]` with GCC, in `.name}]` with Clang and in `->name}>(void)` with MSVC.
inline std::string_view last_name_in(std::string_view signature) {
  if (constexpr std::string_view call = "(void)"; signature.ends_with(call)) signature.remove_suffix(call.size());
  signature = signature.substr(0, signature.find_last_not_of(")}]> ") + 1);
  return signature.substr(signature.find_last_of(".:>") + 1);
}

struct KnownFields {
  int first;
  double second;
};

HONE_INLINE std::string_view field_name(const char* signature) {
  static const bool trusted = last_name_in(field_signature<KnownFields, 0>()) == "first" &&
                              last_name_in(field_signature<KnownFields, 1>()) == "second";
  return trusted ? last_name_in(signature) : std::string_view();
}

}  // namespace hone::detail
