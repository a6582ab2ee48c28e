// The ways in which a run fails. None is thrown through Clang, which is built without exceptions.
#pragma once

#include <stdexcept>
#include <string>

#include "llvm/ADT/StringRef.h"

namespace mn::tool {

inline constexpr int kExitSourceError = 1;
inline constexpr int kExitWrongCall = 2;
inline constexpr int kExitCrash = 70;

/// The command line, or a file or flag that it names, is at fault.
class WrongCall : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The source is at fault. what() is ready to print, and empty where Clang has printed the errors.
class SourceError : public std::runtime_error {
 public:
  SourceError() : std::runtime_error("") {}
  SourceError(llvm::StringRef fileName, llvm::StringRef text, unsigned offset, const std::string& message);
};

}  // namespace mn::tool
