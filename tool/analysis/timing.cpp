#include "analysis/timing.hpp"

#include "analysis/expressions.hpp"
#include "analysis/types.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Only a constructor can recur, through a default argument or a delegation, and only in a broken program.
constexpr unsigned kDeepestCall = 32;

bool IsTimelessAt(const Expr& expression, unsigned depth);

bool IsTimelessAt(const FunctionDecl& function, unsigned depth) {
  const auto* method = dyn_cast<CXXMethodDecl>(&function);
  if (function.isTrivial()) return true;
  if (method != nullptr && method->getParent()->isInStdNamespace() && !method->isStatic()) {
    const QualType type = method->getFunctionObjectParameterType();
    const bool startsEmpty = isa<CXXConstructorDecl>(method) && method->getNumParams() == 0 &&
                             !IsStandardClass(type, {"array", "pair", "tuple", "variant"});
    return startsEmpty || IsInert(type);
  }

  const auto* body = dyn_cast_or_null<CompoundStmt>(function.getBody());
  if (body == nullptr || depth > kDeepestCall || (method != nullptr && method->isVirtual())) return false;
  const auto isTimeless = [&](const Expr* part) { return part == nullptr || IsTimelessAt(*part, depth + 1); };
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function.getDefinition())) {
    return body->body_empty() && llvm::all_of(constructor->inits(), [&](const CXXCtorInitializer* init) {
             return isTimeless(init->getInit());
           });
  }
  const auto* result = body->size() == 1 ? dyn_cast<ReturnStmt>(body->body_front()) : nullptr;
  return result != nullptr && isTimeless(result->getRetValue());
}

bool AppliesTimelesslyAt(const Expr& operation, unsigned depth) {
  if (const std::optional<CallShape> call = ShapeOfCall(operation))
    return call->callee != nullptr && (call->callee->isConstexpr() || IsTimelessAt(*call->callee, depth));
  const auto* name = dyn_cast<DeclRefExpr>(&operation);
  const auto* variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return variable == nullptr ? !isa<CXXNewExpr, CXXThrowExpr>(operation)
                             : variable->hasLocalStorage() || variable->getType().isConstQualified();
}

bool IsTimelessAt(const Expr& expression, unsigned depth) {
  bool timeless = true;
  ForEachEvaluated(expression, [&](const Expr& part) {
    const auto* defaulted = dyn_cast<CXXDefaultInitExpr>(&part);
    timeless = timeless && (defaulted != nullptr ? IsTimelessAt(*defaulted->getExpr(), depth + 1)
                                                 : AppliesTimelesslyAt(part, depth));
  });
  return timeless;
}

}  // namespace

bool IsTimeless(const Expr& expression) { return IsTimelessAt(expression, 0); }

bool AppliesTimelessly(const Expr& operation) { return AppliesTimelesslyAt(operation, 0); }

}  // namespace mn::tool
