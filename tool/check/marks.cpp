// A marked function with none of the three keywords is an ordinary one, which must return a generator.
#include "analysis/functions.hpp"
#include "check/checks.hpp"
#include "clang/Analysis/CFG.h"

namespace mn::tool {
using namespace clang;

namespace {

bool LeavesOnPurpose(const CFGBlock& block) {
  if (block.hasNoReturnElement() || isa_and_nonnull<CXXTryStmt>(block.getTerminatorStmt())) return true;
  for (const CFGElement& element : llvm::reverse(block)) {
    if (const std::optional<CFGStmt> last = element.getAs<CFGStmt>())
      return isa<ReturnStmt, CXXThrowExpr>(last->getStmt());
  }
  return false;
}

bool CanReachEnd(const FunctionDecl& function) {
  const std::unique_ptr<CFG> graph =
      CFG::buildCFG(&function, function.getBody(), &function.getASTContext(), {});
  if (graph == nullptr) return false;
  // No edge leads from a call to a handler.
  std::vector<const CFGBlock*> reached(graph->try_blocks_begin(), graph->try_blocks_end());
  reached.push_back(&graph->getEntry());
  llvm::DenseSet<const CFGBlock*> seen(reached.begin(), reached.end());
  while (!reached.empty()) {
    const CFGBlock* block = reached.back();
    reached.pop_back();
    for (const CFGBlock* next : block->succs()) {
      if (next == &graph->getExit() && !LeavesOnPurpose(*block)) return true;
      if (next != nullptr && seen.insert(next).second) reached.push_back(next);
    }
  }
  return false;
}

/// Whether it refused `function`.
bool CheckPlain(const FunctionDecl& function, Diagnostics& diagnostics) {
  const QualType result = function.getReturnType();
  const bool isOpen = result->isUndeducedType() || MayBeReference(result) ||
                      isa_and_nonnull<TemplateTemplateParmDecl>(ClassOf(result));
  if (!isOpen && !GeneratorKindOf(result)) {
    diagnostics.Error(
        function.getLocation(),
        "a function marked MN_GENERATOR returns mn::Enumerator, mn::Enumerable, mn::Machine or "
        "mn::Routine, not %0; return one of those and write co_yield or co_return, or remove the mark")
        << result << function.getReturnTypeSourceRange();
    return true;
  }
  if (!function.doesThisDeclarationHaveABody() || function.getBody() == nullptr) return false;
  // Only an instantiation shows which of a template's branches are kept.
  if (function.isDependentContext() && HoldsAny<ReturnStmt>(function.getBody())) return false;
  if (!CanReachEnd(function)) return false;
  diagnostics.Error(
      function.getLocation(),
      "this function has no co_yield, co_await or co_return, so it is no generator, and it can reach "
      "its end without returning one; %select{write co_return in it|return a generator on every path, "
      "or write co_return in place of each return}0")
      << HoldsAny<ReturnStmt>(function.getBody());
  return true;
}

}  // namespace

void CheckSaveables(const Findings& findings, const TokenStream& tokens, Diagnostics& diagnostics) {
  for (const Note& note : tokens.Saveables()) {
    const auto owner =
        llvm::find_if(findings.coroutines, [&](const Coroutine& each) { return each.saveable == &note; });
    if (owner == findings.coroutines.end()) {
      diagnostics.Error(
          note.location,
          "MN_SAVEABLE stands once, beside MN_GENERATOR, on the definition of a function that has a "
          "co_yield, co_await or co_return; move it there");
    } else if (owner->lambda != nullptr || owner->function->isTemplated()) {
      diagnostics.Error(
          note.location,
          "%select{a template|a lambda}0 cannot be MN_SAVEABLE, since a save finds a function by its "
          "name; write a plain function")
          << (owner->lambda != nullptr);
    }
  }
}

void CheckMarks(const Findings& findings, Diagnostics& diagnostics) {
  llvm::DenseSet<SourceLocation> refused;
  for (const FunctionDecl* function : findings.markedPlain) {
    if (!refused.contains(function->getLocation()) && CheckPlain(*function, diagnostics))
      refused.insert(function->getLocation());
  }
}

}  // namespace mn::tool
