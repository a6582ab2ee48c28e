#pragma once

#include <optional>
#include <string>

#include "llvm/ADT/StringRef.h"

namespace mn::tool {

inline constexpr llvm::StringLiteral kUtf8ByteOrderMark = "\xEF\xBB\xBF";

/// The error for text in UTF-16 or UTF-32. Encodings that extend ASCII pass through the tool as bytes.
std::optional<std::string> DescribeUnreadableEncoding(llvm::StringRef text);

}  // namespace mn::tool
