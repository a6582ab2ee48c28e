#include "analysis/timing.hpp"

#include "analysis/expressions.hpp"
#include "analysis/types.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Ends the search in a function that calls itself.
constexpr unsigned kDeepestCall = 8;

bool IsOwnMember(const Expr& expression) {
  const auto* member = dyn_cast<MemberExpr>(expression.IgnoreParens());
  return member != nullptr && isa<CXXThisExpr>(member->getBase()->IgnoreParenImpCasts()) &&
         !member->getMemberDecl()->getType()->isReferenceType();
}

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
  const auto* constructor = dyn_cast<CXXConstructorDecl>(function.getDefinition());
  if (constructor != nullptr && !llvm::all_of(constructor->inits(), [&](const CXXCtorInitializer* init) {
        return isTimeless(init->getInit());
      })) {
    return false;
  }
  return llvm::all_of(body->body(), [&](const Stmt* statement) {
    if (const auto* result = dyn_cast<ReturnStmt>(statement)) return isTimeless(result->getRetValue());
    const auto* assignment = dyn_cast<BinaryOperator>(statement);
    return constructor != nullptr && assignment != nullptr && assignment->isAssignmentOp() &&
           IsOwnMember(*assignment->getLHS()) && isTimeless(assignment->getRHS());
  });
}

bool AppliesTimelesslyAt(const Expr& operation, unsigned depth) {
  if (const std::optional<CallShape> call = ShapeOfCall(operation)) {
    // A template is marked constexpr whatever its arguments make it do.
    const FunctionDecl* callee = call->callee;
    return callee != nullptr &&
           ((callee->isConstexpr() && !callee->isTemplateInstantiation() && !callee->isDefaulted()) ||
            callee->isConsteval() || IsTimelessAt(*callee, depth));
  }
  if (const auto* name = dyn_cast<DeclRefExpr>(&operation)) {
    const auto* variable = dyn_cast<VarDecl>(name->getDecl());
    return variable == nullptr || variable->hasLocalStorage() || variable->getType().isConstQualified();
  }
  if (const auto* member = dyn_cast<MemberExpr>(&operation))
    return !member->isArrow() || IsOwnMember(*member);
  if (const auto* unary = dyn_cast<UnaryOperator>(&operation))
    return unary->getOpcode() != UO_Deref && !unary->isIncrementDecrementOp();
  return !isa<CXXNewExpr, CXXThrowExpr, ArraySubscriptExpr>(operation);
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
