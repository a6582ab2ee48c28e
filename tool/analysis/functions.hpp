// Where a function is defined, and the parts of its body that run.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"
#include "clang/AST/TypeLoc.h"

namespace mn::tool {

/// The return type as written, before the name or after the arrow.
clang::TypeLoc WrittenResultOf(const clang::FunctionDecl& function);

/// The definition of `function`, if every translation unit that can call it sees that: it is defined where it
/// is first declared, or is a standard template. Null otherwise.
const clang::FunctionDecl* DefinitionSeenEverywhere(const clang::FunctionDecl& function);

/// Whether other translation units may have `generator` too, and so must come to the same plan.
bool IsShared(const clang::FunctionDecl& generator);

/// The written body of a coroutine: a block or a function-try-block. Null if `function` is not one.
const clang::Stmt* CoroutineBodyOf(const clang::FunctionDecl& function);

/// The body as it was written, whether or not `function` is a coroutine.
const clang::Stmt* WrittenBodyOf(const clang::FunctionDecl& function);

/// The parts of `statement` that run where it stands, without a lambda's body or a coroutine's machinery.
llvm::SmallVector<const clang::Stmt*, 4> EvaluatedPartsOf(const clang::Stmt& statement);
/// Calls `visit` on `statement` and, parents first, on all its evaluated parts.
void ForEachPart(const clang::Stmt* statement, llvm::function_ref<void(const clang::Stmt&)> visit);
template <class... Kinds>
bool HoldsAny(const clang::Stmt* statement) {
  bool holds = false;
  ForEachPart(statement, [&](const clang::Stmt& part) { holds = holds || llvm::isa<Kinds...>(part); });
  return holds;
}
}  // namespace mn::tool
