// `movenext dump` and `movenext schema`. Each returns the exit status.
#pragma once

#include "driver/command_line.hpp"
#include "driver/frontend.hpp"

namespace mn::tool {

int Dump(const CommandLine& line);
int WriteSchema(const CommandLine& line, const Installation& installation);
int CheckSchema(const CommandLine& line);

}  // namespace mn::tool
