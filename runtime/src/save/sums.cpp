#include "sums.hpp"

#include <array>
#include <utility>

namespace mn::detail::save {
namespace {

constexpr std::size_t kStride = 16;

/// Table `n` is for a byte that `n` more follow.
constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, kStride> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t crc = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320 : 0);
      table[byte] = crc;
    }
  }
  return tables;
}();

template <std::size_t... kIndex>
std::uint64_t LittleEndian(const char* at, std::index_sequence<kIndex...> /*indices*/) {
  return ((std::uint64_t{static_cast<unsigned char>(at[kIndex])} << (8 * kIndex)) | ...);
}

std::uint64_t WordAt(const char* at) { return LittleEndian(at, std::make_index_sequence<8>()); }

template <std::size_t... kIndex>
inline std::uint32_t CrcOfWord(std::uint64_t word, std::size_t following,
                               std::index_sequence<kIndex...> /*indices*/) {
  return (kCrcTables[following + 7 - kIndex][(word >> (8 * kIndex)) & 0xFFU] ^ ...);
}

std::uint64_t Stirred(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 32U);
}

}  // namespace

std::uint32_t Crc32(std::string_view bytes) {
  std::uint32_t crc = ~std::uint32_t{0};
  for (; bytes.size() >= kStride; bytes.remove_prefix(kStride)) {
    crc = CrcOfWord(WordAt(bytes.data() + 8), 0, std::make_index_sequence<8>()) ^
          CrcOfWord(WordAt(&bytes.front()) ^ crc, 8, std::make_index_sequence<8>());
  }
  for (const char byte : bytes)
    crc = (crc >> 8U) ^ kCrcTables[0][(crc ^ static_cast<unsigned char>(byte)) & 0xFFU];
  return ~crc;
}

std::uint64_t Hash64(std::string_view bytes) {
  std::uint64_t hash = bytes.size();
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) hash = Stirred(hash, WordAt(&bytes.front()));
  std::array<char, 8> last{};
  bytes.copy(last.data(), bytes.size());
  return Stirred(Stirred(hash, WordAt(last.data())), 0);
}

}  // namespace mn::detail::save
