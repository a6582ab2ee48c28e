#pragma once

#include <string>

#include "clang/Basic/SourceLocation.h"

namespace mn::tool {

/// Replaces the bytes [begin, end) of one inclusion of a file. Edits never overlap.
struct FileEdit {
  clang::FileID file;
  unsigned begin = 0;
  unsigned end = 0;
  std::string text;
  /// The lines that `text` begins and ends on, if it must keep them.
  unsigned firstLine = 0;
  unsigned lastLine = 0;
};

}  // namespace mn::tool
