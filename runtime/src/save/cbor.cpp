#include "cbor.hpp"

#include <algorithm>

#include "../enumerate/utf8.hpp"

namespace mn::detail::save {

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = LengthOfCharacter(text);
    if (length == 0) return false;
    text.remove_prefix(length);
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
