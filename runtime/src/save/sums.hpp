#pragma once

#include <cstdint>
#include <string_view>

namespace mn::detail::save {

/// CRC-32, as zlib and PNG have it.
std::uint32_t Crc32(std::string_view bytes);

/// What mn::Checksum gives. docs/save-format.md defines it.
std::uint64_t Hash64(std::string_view bytes);

}  // namespace mn::detail::save
