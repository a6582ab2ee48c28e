#include "driver/paths.hpp"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mn::tool {

std::string AbsolutePath(llvm::StringRef path, llvm::StringRef base) {
  llvm::SmallString<256> joined(llvm::sys::path::is_absolute(path) ? "" : base);
  llvm::sys::path::append(joined, path);
  if (llvm::sys::fs::make_absolute(joined)) return path.str();
  llvm::SmallString<256> resolved;
  if (llvm::sys::fs::real_path(llvm::sys::path::parent_path(joined), resolved)) return joined.str().str();
  llvm::sys::path::append(resolved, llvm::sys::path::filename(joined));
  return llvm::sys::path::convert_to_slash(resolved);
}

bool IsSameFile(llvm::StringRef first, llvm::StringRef second) {
  return llvm::sys::fs::equivalent(first, second) || AbsolutePath(first) == AbsolutePath(second);
}

bool IsDeviceOrPipe(llvm::StringRef path) {
  bool isOther = false;
  return !llvm::sys::fs::is_other(path, isOther) && isOther;
}

}  // namespace mn::tool
