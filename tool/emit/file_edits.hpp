// Turns changes to tokens into edits of the user's files.
#pragma once

#include "emit/file_edit.hpp"
#include "plan/plan.hpp"

namespace mn::tool {

struct Changes {
  std::vector<Plan> plans;
  /// Each `Machine<T>` that becomes `auto`.
  std::vector<TokenRange> machineResults;
  std::vector<Mark> erasedMarks;
  /// Those of generators that a later pass lowers.
  std::vector<Mark> keptMarks;
};

std::vector<FileEdit> EmitEdits(const Changes& changes, const TokenStream& tokens, bool lineDirectives);

}  // namespace mn::tool
