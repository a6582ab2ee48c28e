// Makes the files that a faulty disk or a cheat would.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

/// Gives it the CRC that its other bytes need.
inline std::vector<std::byte> Resealed(std::vector<std::byte> bytes) {
  constexpr std::size_t kCrcItem = 5;
  if (bytes.size() < kCrcItem) return bytes;
  static const std::vector<std::uint32_t> kTable = [] {
    std::vector<std::uint32_t> table;
    for (std::uint32_t first = 0; first < 256; first++) {
      std::uint32_t entry = first;
      for (int bit = 0; bit < 8; bit++) entry = (entry >> 1U) ^ ((entry & 1U) * 0xEDB88320U);
      table.push_back(entry);
    }
    return table;
  }();
  std::uint32_t crc = ~0U;
  std::byte* const item = bytes.data() + bytes.size() - kCrcItem;
  for (const std::byte* each = bytes.data(); each != item; each++)
    crc = (crc >> 8U) ^ kTable[(crc ^ static_cast<std::uint32_t>(*each)) & 0xFFU];
  item[0] = std::byte{0x44};
  for (unsigned index = 1; index < kCrcItem; index++)
    item[index] = static_cast<std::byte>(~crc >> (32 - (8 * index)));
  return bytes;
}
