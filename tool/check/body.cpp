#include "check/checks.hpp"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

namespace mn::tool {
using namespace clang;

namespace {

void CheckLocal(const LocalDeclaration& local, const BodyIndex& index, const TokenStream& tokens,
                Diagnostics& diagnostics) {
  const NamedDecl& declaration = *local.declaration;
  if (!index.Suspends({tokens.IndexOf(declaration.getLocation()), local.scopeEnd})) return;
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  const auto* alias = dyn_cast<TypedefNameDecl>(&declaration);
  const QualType type = variable != nullptr ? variable->getType()
                        : alias != nullptr  ? alias->getUnderlyingType()
                                            : QualType();
  if (!type.isNull() && type->isVariablyModifiedType()) {
    diagnostics.Error(declaration.getLocation(),
                      "a frame has a fixed size, so the variable-length array %0 cannot be in "
                      "scope at a suspension; use std::vector")
        << &declaration;
  }
  if (declaration.hasAttr<CleanupAttr>()) {
    diagnostics.Error(declaration.getLocation(),
                      "%0 has a 'cleanup' attribute, which cannot wait for a suspension to "
                      "end; use mn::Finally")
        << &declaration;
  }
  if (variable != nullptr && variable->hasLocalStorage() && variable->hasAttr<AsmLabelAttr>()) {
    diagnostics.Error(declaration.getLocation(),
                      "%0 is tied to a register, so it cannot be in scope at a suspension; put it in a block "
                      "that ends first")
        << &declaration;
  }
}

}  // namespace

void CheckBody(const BodyIndex& index, const TokenStream& tokens, Diagnostics& diagnostics) {
  if (index.tooDeep.isValid()) {
    diagnostics.Error(index.tooDeep,
                      "statements and expressions nest more than %0 deep here; split this generator")
        << kNestingLimit;
    return;
  }
  const SourceManager& sources = tokens.Sources();
  const auto fileOf = [&](TokenIndex token) {
    return sources.getFileID(sources.getExpansionLoc(tokens[token].location));
  };
  const FileID file = fileOf(index.tokens.first);
  for (TokenIndex token = index.tokens.first; token <= index.tokens.last; token++) {
    if (fileOf(token) == file) continue;
    const SourceLocation include = sources.getIncludeLoc(fileOf(token));
    diagnostics.Error(include.isValid() ? include : tokens[token].location,
                      "a generator's body cannot #include code; put that code in a macro or a function");
    return;
  }
  for (const LocalDeclaration& local : index.locals) CheckLocal(local, index, tokens, diagnostics);
  for (const TokenIndex name : index.joinedFunctionNames) {
    diagnostics.Error(sources.getExpansionLoc(tokens[name].location),
                      "%0 is joined to a string literal here, where it would name the generated function; "
                      "pass it on its own")
        << tokens.Spelling(name);
  }
  for (const SourceLocation member : index.membersInPragmas) {
    diagnostics.Error(member,
                      "a pragma in a generator cannot name a member of its object; use a local, or move the "
                      "construct into an ordinary function");
  }
  for (const Expr* block : index.capturingBlocks)
    diagnostics.Error(block->getBeginLoc(), "a block in a generator cannot capture anything; use a lambda");
  for (const CallExpr* call : index.stackCalls) {
    const TokenIndex token = tokens.IndexOf(call->getBeginLoc());
    const auto repeats = [&](TokenRange loop) { return loop.Contains(token) && index.Suspends(loop); };
    const auto isTarget = [](const JumpLabel& label) { return label.source == 0; };
    if (!index.Suspends({token, index.tokens.last}) && llvm::none_of(index.loops, repeats) &&
        llvm::none_of(index.labels, isTarget)) {
      continue;
    }
    diagnostics.Error(
        sources.getExpansionLoc(call->getBeginLoc()),
        "%0 relies on a native stack frame, which is gone at the next suspension; move this into an "
        "ordinary function, or use a container in place of alloca")
        << call->getDirectCallee();
  }
}

}  // namespace mn::tool
