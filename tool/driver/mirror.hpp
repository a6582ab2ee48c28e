// Turns a lowered unit into files that compile away from the user's own.
#pragma once

#include <string>
#include <vector>

#include "driver/compile_command.hpp"
#include "driver/unit.hpp"

namespace mn::tool {

struct MirroredHeader {
  std::string name;  ///< Within the header folder.
  std::string text;
};

struct Mirror {
  std::string source;
  std::vector<MirroredHeader> headers;
  /// The paths to give -include in place of the command's own. Empty if those will do.
  std::vector<std::string> forced{};
};

/// Where the headers of `output` go.
std::string HeaderFolderOf(const std::string& output);

/// The files in `targets` and all that include them, directly or not, in the unit's order.
std::vector<std::size_t> FilesThatReach(const Unit& unit, std::vector<std::size_t> targets);

/// `#line 1 "name"`, with its line end.
std::string LeadingLineDirective(const std::string& name);

/// Copies the input, the lowered headers and their includers, with #include lines repointed for a source that
/// is written to `output`. Throws SourceError.
Mirror MirrorUnit(const Unit& unit, const CompileCommand& command, const std::string& output,
                  bool lineDirectives);

}  // namespace mn::tool
