#pragma once

#include <string>

#include "llvm/ADT/StringRef.h"

namespace mn::tool {

/// `path` from the root, with its folder resolved. A last part that is a symbolic link stays, since a file's
/// neighbours are those of the link. `base` is where a relative path starts; by default the current folder.
std::string AbsolutePath(llvm::StringRef path, llvm::StringRef base = "");

/// Whether both name one file, which need not exist yet.
bool IsSameFile(llvm::StringRef first, llvm::StringRef second);

/// Whether it exists and is neither a file nor a folder.
bool IsDeviceOrPipe(llvm::StringRef path);

}  // namespace mn::tool
