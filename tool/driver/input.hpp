#pragma once

#include <string>

namespace mn::tool {

/// Throws WrongCall if `path` is not a file that can be read, and SourceError if its encoding is the trouble.
std::string ReadInput(const std::string& path);

}  // namespace mn::tool
