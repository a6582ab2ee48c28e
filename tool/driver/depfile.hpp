// Dependency files, in the Make syntax that Make, Ninja and CMake read.
#pragma once

#include <string>
#include <vector>

namespace mn::tool {

/// `target` depends on `prerequisites`. Each but the first also gets an empty rule, so that Make survives its
/// deletion. Throws WrongCall for a name that the syntax cannot hold.
std::string FormatDepfile(const std::string& target, const std::vector<std::string>& prerequisites);

/// Turns the depfile that the compiler wrote for the lowered file into one for `originals`. Generated files,
/// known by `generatedName` in their path, must go: they are newer than the start of the command that made
/// them, and Ninja would run it for ever.
std::string RedirectDepfile(const std::string& depfile, const std::string& generatedName,
                            const std::vector<std::string>& originals);

}  // namespace mn::tool
