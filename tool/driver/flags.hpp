// Picks from a compiler's flags those that bear on what the source means.
#pragma once

#include <string>
#include <vector>

#include "driver/compile_command.hpp"
#include "driver/dependency_flags.hpp"

namespace mn::tool {

/// One option with its values, as Clang's driver takes it in the command's own style.
struct ParseFlag {
  std::vector<std::string> words;
  /// The others are dropped if Clang rejects them, as it does values that only GCC knows.
  bool isEssential = false;
};

/// Takes the flags of GCC, Clang, clang-cl or cl. Leaves out inputs, outputs, warnings and unknown options.
std::vector<ParseFlag> SelectParseFlags(const CompileCommand& command);

/// The flags that move a compiler's own include folders.
std::vector<std::string> SelectToolchainFlags(const std::vector<std::string>& flags);

/// The flags with these headers in place of each -include and each precompiled header. Throws WrongCall.
std::vector<std::string> WithForcedHeaders(const std::vector<std::string>& flags,
                                           const std::vector<std::string>& headers);

/// The files that a command names.
struct CommandFiles {
  std::vector<std::string> sources;
  std::string object;
  /// The header of /Yu or /Yc, as it is spelled there.
  std::string precompiledThrough;
  DependencyFlags dependencies;
};

CommandFiles FindCommandFiles(const CompileCommand& command);

}  // namespace mn::tool
