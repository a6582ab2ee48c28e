// Runs the lowering stages on a few lines of source, with no driver and no files.
#pragma once

#include <string>
#include <vector>

#include "check/diagnostics.hpp"
#include "find/generator.hpp"
#include "plan/summary.hpp"

namespace clang {
class Sema;
}

namespace mn::tool::test {

struct Lowered {
  std::vector<GeneratorSummary> generators;
  /// The text of all edits, joined.
  std::string text;
  std::vector<std::string> errors;
};

/// `source` follows the runtime's header, and is numbered from line 1.
Lowered Lower(const std::string& source, bool lineDirectives = false);

/// What a test needs to call one stage alone.
struct Parsed {
  clang::ASTContext& context;
  clang::Sema& sema;
  const TokenStream& tokens;
  Diagnostics& diagnostics;
  std::vector<Generator> generators;
};

/// Parses `source` as Lower does. Any error fails the test.
void Examine(const std::string& source, llvm::function_ref<void(const Parsed&)> examine);

}  // namespace mn::tool::test
