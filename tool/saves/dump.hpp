#pragma once

#include <string>
#include <string_view>

#include "llvm/Support/raw_ostream.h"

namespace mn::tool {

/// Prints a save as JSON, with one value to a line. If it cannot, it prints nothing and returns why.
std::string DumpSave(std::string_view bytes, llvm::raw_ostream& stream);

}  // namespace mn::tool
