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

/// Runs the command's compiler to learn its target and its include folders, and gives the flags that make
/// Clang use the same. Empty if the compiler does not tell.
std::vector<ParseFlag> AskCompilerForToolchain(const CompileCommand& command,
                                               const Installation& installation);

}  // namespace mn::tool
