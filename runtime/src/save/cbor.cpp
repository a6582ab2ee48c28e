#include "cbor.hpp"

#include <algorithm>

namespace mn::detail::save {

bool IsUtf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto first = static_cast<unsigned char>(text[at++]);
    if (first < 0x80) continue;
    const std::size_t more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    if (first < 0xC2 || first > 0xF4 || text.size() - at < more) return false;
    std::uint32_t code = first & (0x3FU >> more);
    for (const char each : text.substr(at, more)) {
      if ((static_cast<unsigned char>(each) & 0xC0U) != 0x80) return false;
      code = (code << 6U) | (static_cast<unsigned char>(each) & 0x3FU);
    }
    constexpr std::uint32_t kLeast[] = {0, 0x80, 0x800, 0x10000};
    if (code < kLeast[more] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
    at += more;
  }
  return true;
}

void Encoder::Grow(std::size_t more) {
  const std::size_t size = Size();
  const std::size_t capacity = std::max<std::size_t>({size + more, 2 * size, 256});
  std::unique_ptr<char[]> memory(new char[capacity]);
  Written().copy(memory.get(), size);
  memory_ = std::move(memory);
  next_ = memory_.get() + size;
  end_ = memory_.get() + capacity;
}

void Decoder::Skip() {
  for (std::size_t pending = 1; pending != 0 && Require(pending <= Left()); --pending) {
    if (Is(Major::Array)) {
      pending += Array();
    } else if (Is(Major::Map)) {
      pending += 2 * Count(Major::Map);
    } else if (IsText()) {
      Text();
    } else if (!TakeNull()) {
      Number();
    }
  }
}

}  // namespace mn::detail::save
