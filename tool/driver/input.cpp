#include "driver/input.hpp"

#include <fmt/core.h>

#include "driver/encoding.hpp"
#include "driver/failure.hpp"
#include "driver/files.hpp"
#include "driver/paths.hpp"

namespace mn::tool {

std::string ReadInput(const std::string& path) {
  // It is read more than once, which a pipe does not allow.
  if (IsDeviceOrPipe(path)) throw WrongCall(fmt::format("cannot read '{}': not a file", path));
  std::string text = ReadWholeFile(path);
  if (const std::optional<std::string> problem = DescribeUnreadableEncoding(text)) {
    throw SourceError(path, "", 0, *problem);
  }
  return text;
}

}  // namespace mn::tool
