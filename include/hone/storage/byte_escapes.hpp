// JSON holds only UTF-8, but a name or a text may hold any bytes. A journal writes each byte that does not fit as the
// noncharacter U+FDD0 and two hexadecimal digits.
#pragma once

#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

#include <hone/storage/json.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

inline constexpr std::string_view byte_escape = "\xef\xb7\x90";
inline constexpr std::string_view replacement_character = "\xef\xbf\xbd";

// The length of the UTF-8 character that the text begins with, or 0 if it is ill-formed (RFC 3629, section 4).
inline std::size_t utf8_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  if ((lead == 0xe0 && byte(1) < 0xa0) || (lead == 0xf0 && byte(1) < 0x90)) return 0;  // overlong
  if ((lead == 0xed && byte(1) > 0x9f) || (lead == 0xf4 && byte(1) > 0x8f)) return 0;  // a surrogate, or too high
  const std::size_t length = 2 + std::size_t{lead >= 0xe0} + std::size_t{lead >= 0xf0};
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xc0) != 0x80) return 0;
  }
  return length;
}

// U+FFFD is escaped too, so that in a file it always marks bytes that its writer lost.
inline std::string escape_bytes(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, utf8_length(text));
    const bool fits = !character.empty() && character != byte_escape && character != replacement_character;
    escaped +=
        fits ? std::string(character) : fmt::format("{}{:02x}", byte_escape, static_cast<unsigned char>(text[0]));
    text.remove_prefix(fits ? character.size() : 1);
  }
  return escaped;
}

inline std::string unescape_bytes(std::string_view text) {
  constexpr std::size_t escape_size = byte_escape.size() + 2;
  std::string bytes;
  while (!text.empty()) {
    const std::string_view next = text.substr(0, escape_size);
    const char* const end = next.data() + next.size();
    unsigned char byte = 0;
    const bool escaped = next.size() == escape_size && next.starts_with(byte_escape) &&
                         std::from_chars(end - 2, end, byte, 16).ptr == end;
    bytes += escaped ? static_cast<char>(byte) : text[0];
    text.remove_prefix(escaped ? escape_size : 1);
  }
  return bytes;
}

// A copy of ordered JSON, with every string and every key converted.
inline Json convert_strings(const Json& json, std::string (&convert)(std::string_view)) {
  if (json.is_string()) return convert(json.get_ref<const std::string&>());
  if (!json.is_structured()) return json;
  Json converted(json.type());
  if (json.is_array()) {
    for (const Json& item : json) converted.push_back(convert_strings(item, convert));
    return converted;
  }
  auto& members = converted.get_ref<Json::object_t&>();  // operator[] would search them each time
  members.reserve(json.size());
  for (auto item = json.begin(); item != json.end(); ++item)
    members.emplace_back(convert(item.key()), convert_strings(*item, convert));
  return converted;
}

}  // namespace hone::detail
