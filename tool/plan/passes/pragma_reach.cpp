#include "plan/passes/pragma_reach.hpp"

#include "clang/AST/DeclTemplate.h"

namespace mn::tool {
using namespace clang;

namespace {

bool DefinesOtherPacking(const DeclContext& context, unsigned packing) {
  return llvm::any_of(context.decls(), [&](const Decl* member) {
    if (const auto* generic = dyn_cast<FunctionTemplateDecl>(member)) member = generic->getTemplatedDecl();
    const auto* record = dyn_cast<CXXRecordDecl>(member);
    if (record != nullptr && record->isThisDeclarationADefinition() && !record->isLambda() &&
        PackingOf(*record) != packing)
      return true;
    return isa<DeclContext>(member) && DefinesOtherPacking(*cast<DeclContext>(member), packing);
  });
}

}  // namespace

bool NeedsPragmaOfBody(const Planning& planning, const Entity& entity) {
  const TokenStream& tokens = planning.tokens;
  const TokenIndex start = entity.scope.first;
  const auto* record = dyn_cast_or_null<CXXRecordDecl>(entity.declaration);
  if (entity.role == Role::Closure) {
    const auto isIt = [&](const LambdaUse& use) { return tokens.Find(use.lambda->getBeginLoc()) == start; };
    const auto found = llvm::find_if(planning.index.lambdas, isIt);
    if (found != planning.index.lambdas.end()) record = found->lambda->getLambdaClass();
  }
  if (record == nullptr) return false;
  const auto governs = [&](TokenIndex first) {
    return first > planning.plan.body.first + 1 && first <= start && start < tokens.CloserOf(first - 1);
  };
  return llvm::any_of(tokens.FloatPragmas(), governs) ||
         DefinesOtherPacking(*record, record->isLambda() ? planning.plan.packing : PackingOf(*record));
}

}  // namespace mn::tool
