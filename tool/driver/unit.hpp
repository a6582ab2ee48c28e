// The files of a translation unit, as plain data that outlives Clang.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace mn::tool {

/// The bytes [begin, end) of a file.
struct ByteRange {
  unsigned begin = 0;
  unsigned end = 0;

  bool Contains(ByteRange inner) const { return begin <= inner.begin && inner.end <= end; }
};

struct TextEdit {
  ByteRange range;
  std::string text;
  /// The lines that `text` begins and ends on, if it must keep them.
  unsigned firstLine = 0;
  unsigned lastLine = 0;
};

/// An #include that the preprocessor acted on, whether or not a guard then kept it out of the file.
struct FollowedInclude {
  unsigned hashOffset = 0;
  std::size_t target = 0;  ///< An index into Unit::files.
};

/// One trip of the preprocessor through a file.
struct Inclusion {
  std::vector<ByteRange> skipped;  ///< By #if.
  std::vector<TextEdit> edits;
};

struct SourceFile {
  std::string name;  ///< As the compiler spells it in errors and in __FILE__.
  std::string path;  ///< Absolute.
  std::string text;
  bool isSystem = false;
  bool isForced = false;  ///< Named by -include, or the source of a precompiled header.
  bool isLowered = false;
  /// The input or the forced header within which the file was last entered, as an index into Unit::files.
  std::size_t lastRoot = 0;
  std::vector<FollowedInclude> includes;
  std::vector<Inclusion> inclusions;
};

struct Unit {
  /// The input comes first.
  std::vector<SourceFile> files;
};

}  // namespace mn::tool
