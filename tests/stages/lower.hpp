// Runs the lowering stages on a few lines of source, with no driver and no files.
#pragma once

#include <string>
#include <vector>

#include "plan/summary.hpp"

namespace mn::tool::test {

struct Lowered {
  std::vector<GeneratorSummary> generators;
  /// The text of all edits, joined.
  std::string text;
  std::vector<std::string> errors;
};

/// `source` follows the runtime's header, and is numbered from line 1.
Lowered Lower(const std::string& source, bool lineDirectives = false);

}  // namespace mn::tool::test
