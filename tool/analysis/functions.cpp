#include "analysis/functions.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace mn::tool {
using namespace clang;

TypeLoc WrittenResultOf(const FunctionDecl& function) {
  if (const TypeSourceInfo* converted =
          isa<CXXConversionDecl>(function) ? function.getNameInfo().getNamedTypeInfo() : nullptr) {
    return converted->getTypeLoc();
  }
  const FunctionTypeLoc type = function.getFunctionTypeLoc();
  return type ? type.getReturnLoc() : TypeLoc();
}

const FunctionDecl* DefinitionSeenEverywhere(const FunctionDecl& function) {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  const FunctionDecl* first = (pattern != nullptr ? pattern : &function)->getFirstDecl();
  if (!first->isThisDeclarationADefinition() && (pattern == nullptr || !IsInStandardLibrary(function)))
    return nullptr;
  const FunctionDecl* definition = nullptr;
  return function.hasBody(definition) && !definition->isDependentContext() ? definition : nullptr;
}

bool IsShared(const FunctionDecl& generator) {
  const SourceManager& sources = generator.getASTContext().getSourceManager();
  return !sources.isWrittenInMainFile(sources.getExpansionLoc(generator.getEndLoc())) ||
         generator.isTemplated() || generator.isTemplateInstantiation() || generator.isInlineSpecified();
}

const Stmt* CoroutineBodyOf(const FunctionDecl& function) {
  if (!function.doesThisDeclarationHaveABody()) return nullptr;
  const auto* coroutine = dyn_cast_or_null<CoroutineBodyStmt>(function.getBody());
  if (coroutine == nullptr) return nullptr;
  const CompoundStmt* block = coroutine->getBody();
  // Clang puts a function-try-block inside a block of its own making.
  return block->getLBracLoc().isInvalid() && block->size() == 1 ? block->body_front()
                                                                : static_cast<const Stmt*>(block);
}

const Stmt* WrittenBodyOf(const FunctionDecl& function) {
  const FunctionDecl* definition = function.getDefinition();
  if (definition == nullptr) return nullptr;
  const Stmt* coroutine = CoroutineBodyOf(*definition);
  return coroutine != nullptr ? coroutine : definition->getBody();
}

llvm::SmallVector<const Stmt*, 4> EvaluatedPartsOf(const Stmt& statement) {
  llvm::SmallVector<const Stmt*, 4> parts;
  if (const auto* lambda = dyn_cast<LambdaExpr>(&statement)) {
    llvm::append_range(parts, lambda->capture_inits());
  } else if (const auto* end = dyn_cast<CoreturnStmt>(&statement)) {
    parts.push_back(OperandOf(*end));
  } else if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&statement)) {
    parts.push_back(defaulted->getExpr());
  } else if (const auto* initialiser = dyn_cast<CXXDefaultInitExpr>(&statement)) {
    parts.push_back(initialiser->getExpr());
  } else if (const auto* expression = dyn_cast<Expr>(&statement); expression && !isa<StmtExpr>(expression)) {
    llvm::append_range(parts, OperandsOf(*expression));
  } else {
    llvm::append_range(parts, ChildrenOf(statement));
  }
  llvm::erase(parts, nullptr);
  return parts;
}

void ForEachPart(const Stmt* statement, llvm::function_ref<void(const Stmt&)> visit) {
  if (statement == nullptr) return;
  visit(*statement);
  for (const Stmt* part : EvaluatedPartsOf(*statement)) ForEachPart(part, visit);
}

}  // namespace mn::tool
