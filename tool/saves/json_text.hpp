#pragma once

#include <string>

#include "llvm/Support/JSON.h"

namespace mn::tool {

/// JSON has no other text.
inline std::string AsUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

}  // namespace mn::tool
