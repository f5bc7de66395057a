// The CRC-32 of zlib and PNG.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hone::detail {

// Entry [k][b] is the remainder of the byte b followed by k bytes of zeros.
inline constexpr auto crc32_tables = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) != 0 ? 0xedb88320 : 0);
      table[byte] = remainder;
    }
  }
  return tables;
}();

// It takes eight bytes at a step, by slicing (Kounavis and Berry, 2005).
inline std::uint32_t crc32(std::string_view bytes) {
  const auto& tables = crc32_tables;
  std::uint32_t crc = ~std::uint32_t{0};
  const auto entry = [&](std::size_t zeros, std::uint32_t state, char byte) {
    return tables[zeros][(state ^ static_cast<unsigned char>(byte)) & 0xff];
  };
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const std::uint32_t later =
        entry(3, 0, bytes[4]) ^ entry(2, 0, bytes[5]) ^ entry(1, 0, bytes[6]) ^ entry(0, 0, bytes[7]);
    crc = later ^ entry(7, crc, bytes[0]) ^ entry(6, crc >> 8, bytes[1]) ^ entry(5, crc >> 16, bytes[2]) ^
          entry(4, crc >> 24, bytes[3]);
  }
  for (const char byte : bytes) crc = entry(0, crc, byte) ^ (crc >> 8);
  return ~crc;
}

}  // namespace hone::detail
