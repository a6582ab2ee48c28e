// The file that `movenext schema` writes: JSON, with the functions in the order of their names.
#pragma once

#include <map>
#include <string>

#include "llvm/Support/Error.h"
#include "plan/save_schema.hpp"

namespace mn::tool {

/// By name and parameters.
using Schema = std::map<std::string, FunctionSchema>;

std::string FormatSchema(const Schema& schema);
/// Every number of a type in the result is one of its function's.
llvm::Expected<Schema> ParseSchema(llvm::StringRef text);

}  // namespace mn::tool
