// Wires the stages together.
#pragma once

#include <string>
#include <vector>

namespace mn::tool {

/// Does what the arguments ask, prints any error, and gives the exit status.
int RunTool(const char* programName, const std::vector<std::string>& arguments);

}  // namespace mn::tool
