// Where a template's text shows one function, constructor or operator, the plan takes that to be the one. An
// instantiation may find another.
#include "analysis/expressions.hpp"
#include "check_plan/instance.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

void CheckOperator(const Instance& instance, const Expr& operation) {
  const bool isOverloaded = isa<CXXOperatorCallExpr>(operation);
  const std::optional<TokenIndex> token = instance.tokens.Find(operation.getExprLoc());
  const Plan& plan = instance.plan;
  if (!token || !llvm::is_contained(isOverloaded ? plan.builtInOperators : plan.overloadedOperators, *token))
    return;
  instance.Refuse(operation.getExprLoc(),
                  isOverloaded ? "this operator is overloaded" : "this operator is the built-in one",
                  "evaluate its operands into locals first");
}

/// The element type of the initializer_list that `braces` make, or that they hand to a constructor.
QualType ListedBy(const Expr& braces) {
  const Expr* inner = braces.IgnoreImplicit();
  const auto* construction = dyn_cast<CXXConstructExpr>(inner);
  if (construction != nullptr && construction->isStdInitListInitialization())
    inner = construction->getArg(0)->IgnoreImplicit();
  return isa<CXXStdInitializerListExpr>(inner) ? TypeArgumentsOf(inner->getType()).front() : QualType();
}

void CheckTarget(const Instance& instance, const AssumedTarget& assumed, const Expr& user) {
  const auto require = [&](const Expr& operand) {
    // A built-in operator may widen the number that a conversion gives.
    const QualType type = assumed.isList              ? ListedBy(operand)
                          : isa<BinaryOperator>(user) ? operand.IgnoreImpCasts()->getType()
                                                      : operand.getType();
    if (!type.isNull() && instance.function.getASTContext().hasSameUnqualifiedType(type, assumed.type))
      return;
    instance.Refuse(operand.getBeginLoc(), "this does not initialise a '" + assumed.type.getAsString() + "'",
                    "evaluate it into a local first");
  };
  const auto* construction = dyn_cast<CXXConstructExpr>(&user);
  if (assumed.isList && construction != nullptr &&
      instance.tokens.Find(construction->getParenOrBraceRange().getBegin()) == assumed.operand.first)
    return require(user);
  const PlannedRanges planned(instance, assumed.operand);
  for (const Expr* operand : OperandsOf(user)) {
    if (planned.Has(*operand) && !planned.Has(user)) require(*operand);
  }
}

void CheckCallee(const Instance& instance, const CallExpr& call) {
  for (const KeptDefault& kept : instance.plan.keptDefaults) {
    const auto* assumed = cast<FunctionDecl>(kept.parameter->getDeclContext());
    if (isa<CXXOperatorCallExpr>(call) || AsWritten(&call) != &call ||
        instance.tokens.Find(call.getRParenLoc()) != kept.call.last ||
        declaresSameEntity(call.getDirectCallee(), assumed))
      continue;
    return instance.Refuse(call.getExprLoc(), "this calls another overload",
                           "evaluate it into a local first");
  }
}

}  // namespace

void CheckInstantiatedChoices(const Instance& instance) {
  ForEachEvaluatedIn(instance.index.body, [&](const Expr& part) {
    if (isa<CXXOperatorCallExpr, BinaryOperator>(part)) CheckOperator(instance, part);
    if (const auto* call = dyn_cast<CallExpr>(&part)) CheckCallee(instance, *call);
    for (const AssumedTarget& assumed : instance.plan.assumedTargets) CheckTarget(instance, assumed, part);
  });
}

}  // namespace mn::tool
