#include "driver/encoding.hpp"

#include <fmt/core.h>

namespace mn::tool {
namespace {

/// Source without a byte order mark begins with ASCII, whose zero bytes give the encoding away.
const char* WideEncodingOf(llvm::StringRef text) {
  std::string shape;
  for (const char byte : text.take_front(4)) shape += byte == '\0' ? '0' : 'x';
  const bool isMarkedLittleEndian = text.starts_with("\xFF\xFE");
  if (shape == "x000" || (isMarkedLittleEndian && shape == "xx00")) return "UTF-32 (little-endian)";
  if (shape == "000x" || (shape == "00xx" && text.substr(2, 2) == "\xFE\xFF")) return "UTF-32 (big-endian)";
  if (shape == "x0x0" || isMarkedLittleEndian) return "UTF-16 (little-endian)";
  if (shape == "0x0x" || text.starts_with("\xFE\xFF")) return "UTF-16 (big-endian)";
  return nullptr;
}

}  // namespace

std::optional<std::string> DescribeUnreadableEncoding(llvm::StringRef text) {
  const char* encoding = WideEncodingOf(text);
  if (encoding == nullptr) return std::nullopt;
  return fmt::format("this file is encoded as {}; save it as UTF-8", encoding);
}

}  // namespace mn::tool
