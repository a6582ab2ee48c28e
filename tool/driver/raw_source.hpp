// What can be read from a file's text alone, in every branch of its #ifs.
#pragma once

#include <string>
#include <vector>

#include "driver/unit.hpp"

namespace mn::tool {

/// A place where the text names another file: #include and its kin, or __has_include.
struct FileMention {
  unsigned hashOffset = 0;  ///< Of the directive that it is in.
  ByteRange keyword;
  ByteRange operand;       ///< With its quotes or brackets, or the macro that stands for them.
  std::string quotedName;  ///< Empty unless the operand is in quotes.
  bool isInclude = false;
};

std::vector<FileMention> FindFileMentions(const std::string& text);

/// Whether MN_GENERATOR stands outside comments, literals and directives.
bool PlainlyHoldsMark(const std::string& text);

}  // namespace mn::tool
