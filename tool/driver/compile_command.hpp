// How the project compiles the input.
#pragma once

#include <string>
#include <vector>

#include "driver/command_line.hpp"
#include "llvm/ADT/ArrayRef.h"

namespace mn::tool {

struct CompileCommand {
  std::string input;
  std::string directory;  ///< What relative paths start from; empty for the current folder.
  std::string compiler;   ///< Empty if unknown.
  std::vector<std::string> flags;
  /// A header that is read before the input, and lowered by a run in which it is the input.
  std::string precompiled{};
};

/// In lower case, and without its folder.
std::string ProgramName(const std::string& compiler);
/// Whether the command is written as for Microsoft's compiler.
bool IsClStyle(const std::string& compiler, llvm::ArrayRef<std::string> flags);

/// For that input, joins the entry of the compilation database, if one is named, with the flags after `--`.
CompileCommand FindCompileCommand(const CommandLine& line, std::size_t index = 0);

/// Splits a whole command into its compiler, past any ccache or the like, and its flags.
CompileCommand SplitCommand(const std::vector<std::string>& words, const std::string& directory);

}  // namespace mn::tool
