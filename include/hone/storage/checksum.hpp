// A journal's line is a JSON object whose last member is the CRC-32 of all the bytes before that member.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <hone/support/fmt.hpp>

namespace hone::detail {

// As in zlib and PNG.
inline std::uint32_t crc32(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t remainder = byte;
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) != 0 ? 0xedb88320 : 0);
      remainders[byte] = remainder;
    }
    return remainders;
  }();
  std::uint32_t crc = ~std::uint32_t{0};
  for (const char byte : bytes) crc = table[(crc ^ static_cast<unsigned char>(byte)) & 0xff] ^ (crc >> 8);
  return ~crc;
}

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
