// Dependency files, in the Make syntax that Make, Ninja and CMake read.
#pragma once

#include <string>
#include <vector>

namespace mn::tool {

/// `target` depends on `prerequisites`. Each but the first also gets an empty rule, so that Make survives its
/// deletion. Throws WrongCall for a name that the syntax cannot hold.
std::string FormatDepfile(const std::string& target, const std::vector<std::string>& prerequisites);

/// Whether `depfile` has a rule that mentions a file with the name of `path`.
bool DepfileNames(const std::string& depfile, const std::string& path);

/// A compiler that is told no target makes one from the name of the file that it reads.
std::string RenameDefaultTarget(const std::string& depfile, const std::string& compiled,
                                const std::string& source);

/// Turns the depfile that the compiler wrote for the lowered file into one for `originals`. Generated files,
/// known by `generatedName` in their path, must go: they are newer than the start of the command that made
/// them, and Ninja would run it for ever. An empty name means that there are none.
std::string RedirectDepfile(const std::string& depfile, const std::string& generatedName,
                            const std::vector<std::string>& originals);

/// The same for what cl prints under /showIncludes.
std::string RedirectShownIncludes(const std::string& printed, const std::string& generatedName,
                                  const std::vector<std::string>& originals);

}  // namespace mn::tool
