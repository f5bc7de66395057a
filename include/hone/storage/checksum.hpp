// A journal's line is a JSON object whose last member is the CRC-32 of all the bytes before that member.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <hone/storage/crc32.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

inline constexpr std::string_view checksum_opening = R"(,"crc":")";

inline std::string checksum_suffix(std::string_view body) {
  return fmt::format(R"({}{:08x}"}})", checksum_opening, crc32(body));
}

// A whole line, from the text of an object.
inline std::string with_checksum(std::string object) {
  object.pop_back();
  return object + checksum_suffix(object) + '\n';
}

// The line comes without its end.
inline bool is_intact(std::string_view line) {
  constexpr std::size_t suffix_size = std::string_view(R"(,"crc":"12345678"})").size();
  return line.size() > suffix_size && line.ends_with(checksum_suffix(line.substr(0, line.size() - suffix_size)));
}

}  // namespace hone::detail
