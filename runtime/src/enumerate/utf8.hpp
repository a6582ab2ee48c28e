#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace mn::detail {

/// Of the UTF-8 character that `text` begins with, or 0 if that is none.
inline std::size_t LengthOfCharacter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  std::uint32_t code = lead & (0x7FU >> length);
  for (const char each : text.substr(1, length - 1)) {
    if ((static_cast<unsigned char>(each) & 0xC0U) != 0x80) return 0;
    code = (code << 6U) | (static_cast<unsigned char>(each) & 0x3FU);
  }
  const bool isShortest = code >= (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
  return isShortest && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

}  // namespace mn::detail
