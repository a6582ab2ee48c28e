// Finds the headers that no flag names: the runtime's, Clang's builtin ones, and the real compiler's.
#pragma once

#include <string>
#include <vector>

#include "driver/flags.hpp"

namespace mn::tool {

struct Installation {
  std::string executable;
  std::string runtimeHeaders;  ///< The folder that holds movenext/; empty if it is gone.
  std::string clangResources;  ///< The folder that holds Clang's include/.
};

/// Throws WrongCall if Clang's builtin headers are not installed.
Installation FindInstallation(const char* programName);

/// The command's flags for the parse, with those that give Clang the target, the default standard, the added
/// macros and the include folders of the command's compiler, if that tells them.
std::vector<ParseFlag> AskCompilerForParseFlags(const CompileCommand& command,
                                                const Installation& installation);

}  // namespace mn::tool
