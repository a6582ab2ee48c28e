// The part of ExpressionPlanner that holds the operands of what only an instantiation will resolve.
#include "clang/AST/ASTContext.h"
#include "plan/passes/spill/expression_planner.hpp"
#include "plan/passes/spill/unresolved.hpp"

namespace mn::tool {
using namespace clang;

// A template does not show which operands are read and which are only referred to.
void ExpressionPlanner::SpillInTemplate(const Expr& operand, const Expr& parent, Steps& steps) {
  if (isa<StringLiteral, OverloadExpr, CXXThisExpr>(operand.IgnoreParens())) return;
  if (IsPassedByValue(operand, parent)) {
    plan_.copiedOperands.push_back(planning_.RangeOf(operand));
    return SpillAddress(operand, "value", steps, TypeRule::Decayed);
  }

  const auto* call = dyn_cast<CallExpr>(&parent);
  const bool callsPointer =
      call != nullptr && call->getCallee() == &operand && operand.getType()->isPointerType();
  const std::optional<Sequence> sequence = AsSequence(parent);
  const bool isRead = IsInfix(parent) && !(sequence && sequence->kind == BO_Comma);
  if (callsPointer || isRead || isa<CXXFoldExpr, ArraySubscriptExpr>(parent) ||
      rules_.CopiesScalars(parent)) {
    plan_.operandsCopiedIfScalar.push_back(planning_.RangeOf(operand));
    SpillAddress(operand, "value", steps, TypeRule::Operand);
  } else if (!IsStableName(&operand)) {
    SpillAddress(operand, "value", steps);
  }
}

//     object->Call(co_await Ask())      value = Arrow(object); ... value->Call(result)
void ExpressionPlanner::SpillArrow(const Expr& object, Steps& steps) {
  if (isa<CXXThisExpr>(object.IgnoreParens())) return;
  const TokenRange range = planning_.RangeOf(object);
  const Code pointer =
      object.getType()->isPointerType() ? ResidueOf(object) : Code(Form::ArrowTarget, ResidueOf(object));
  const EntityId id =
      Hold({"pointer", kOperandReason, {}, TypeRule::Decayed, Construction::Return, pointer, range.last, {}},
           steps);
  plan_.convertedOperands.push_back(range);
  Settle(object, Held(id));
}

//     Show(Make(x), co_await Ask())     temp = Make(x); value = BoundBy<const Text&, ...>(temp); ...
void ExpressionPlanner::SpillConverted(const Expr& operand, QualType target, Steps& steps) {
  const bool isDependent = operand.isTypeDependent();
  if (!IsSettled(operand) && (isDependent ? IsComputed(operand) : LooksLikeClass(operand)))
    KeepTemporary(operand, {isDependent ? QualType() : operand.getType()}, steps);
  const TokenRange range = planning_.RangeOf(operand);
  const Code source = ResidueOf(operand);
  Holding holding =
      ObjectFrom(nullptr, target.getNonReferenceType().getUnqualifiedType(), source, range.last);
  if (target->isReferenceType() && isDependent) {
    holding.type = QualType();
    holding.rule = TypeRule::GivenAlias;
    holding.givenType =
        Code(Form::BoundBy, TypeOf(TypeOnly(target, range.last)), Code(Form::ExactType, source));
  }
  plan_.convertedTemporaries.push_back({range, target.getNonReferenceType()});
  plan_.assumedTargets.push_back(plan_.convertedTemporaries.back());
  Settle(operand, Held(Hold(std::move(holding), steps)));
}

//     Sum({x, y})                       temp = {x, y}; ... Sum((ListOver(*temp)))
void ExpressionPlanner::KeepArrayBehind(const InitListExpr& list, const TemporaryRules::Temporary& array,
                                        Steps& steps) {
  const TokenRange range = planning_.RangeOf(list);
  const Code source = ResidueOf(list);
  const QualType type = planning_.Ast().getConstantArrayType(array.type, llvm::APInt(32, list.getNumInits()),
                                                             nullptr, ArraySizeModifier::Normal, 0);
  Holding holding = ObjectFrom(nullptr, type, source, range.last);
  if (llvm::any_of(list.inits(), llvm::IsaPred<PackExpansionExpr>)) {
    holding.type = QualType();
    holding.rule = TypeRule::GivenAlias;
    const Code tag(Form::ArrayTagForList, TypeOf(TypeOnly(array.target, range.last)), source);
    holding.givenType = Code(Form::Tagged, Code(Form::Decltype, tag));
  }
  plan_.convertedTemporaries.push_back({range, QualType()});
  plan_.assumedTargets.push_back({range, array.type, true});
  const Code over(Form::ListOver, Code(Form::Content, FieldOf(Hold(std::move(holding), steps))));
  // The parentheses stand in for braces that were a constructor's.
  const bool isArgument =
      planning_.tokens.Is(range.first - 1, tok::l_paren) || planning_.tokens.Is(range.first - 1, tok::comma);
  Settle(list, isArgument ? over : Code(Form::Parenthesised, over));
}

}  // namespace mn::tool
