// `movenext compile`: stands in front of the compiler, where it sees the flags that the build really uses.
#pragma once

#include <string>

#include "driver/command_line.hpp"
#include "driver/toolchain.hpp"

namespace mn::tool {

/// Beside the object, whose name the build has already made unique: a.cpp.o and a.o give a.lowered.cpp.
std::string LoweredPathFor(const std::string& source, const std::string& object);

/// Gives the compiler's exit status. Throws WrongCall and SourceError.
int LowerAndCompile(const CommandLine& line, const Installation& installation);

}  // namespace mn::tool
