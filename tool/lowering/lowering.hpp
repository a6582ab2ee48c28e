// The stages between the parse and the write: find generators, check, plan, verify, emit.
#pragma once

#include <memory>
#include <vector>

#include "emit/file_edit.hpp"
#include "emit/unit_facts.hpp"
#include "plan/summary.hpp"

namespace clang {
class ASTConsumer;
class CompilerInstance;
}  // namespace clang

namespace mn::tool {

struct LoweringOptions {
  bool lineDirectives = true;
  /// Whether to fill in LoweringResult::summaries.
  bool summarise = false;
  /// Whether to refuse a routine that a snapshot could refuse.
  bool requiresCopyable = false;
  /// A later pass sees generated code, whose lifetimes the first has already judged.
  bool isFirstPass = true;
};

struct LoweringResult {
  std::vector<FileEdit> edits;
  std::vector<GeneratorSummary> summaries;
  /// Those of this pass are added to what is there.
  UnitFacts unitFacts;
  /// Generators that hold other generators are lowered from the inside out. When this is set, apply the
  /// edits in memory, parse again, and lower what is left.
  bool needsAnotherPass = false;
};

/// Makes the consumer that lowers the translation unit once it is parsed. Call it before preprocessing
/// begins. Refusals go to the compiler's diagnostics, and after any error `result` means nothing.
std::unique_ptr<clang::ASTConsumer> MakeLoweringConsumer(clang::CompilerInstance& compiler,
                                                         const LoweringOptions& options,
                                                         LoweringResult& result);

/// Makes the consumer for a unit that defines no generator, which checks how it uses those of other units. It
/// prints none of Clang's own errors, and after one it checks nothing: the real compiler may well see none.
std::unique_ptr<clang::ASTConsumer> MakeCheckingConsumer(clang::CompilerInstance& compiler);

}  // namespace mn::tool
