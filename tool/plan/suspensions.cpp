// The part of ExpressionPlanner that plans `co_yield` and `co_await` themselves.
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/expression_planner.hpp"

namespace mn::tool {
using namespace clang;

void ExpressionPlanner::PlanSuspension(const Expr& suspension, Steps& steps) {
  if (plan_.kind == GeneratorKind::Routine) return PlanWait(suspension, steps);
  const Expr& written = *AsWritten(OperandOf(suspension));
  if (IsElementsOf(written)) {
    PlanElements(suspension, written, steps);
  } else {
    PlanYield(suspension, steps);
  }
  Settle(suspension, Code("void()"));
}

//     current = operand;
//     state = 1; return true; resume_1: state = -1;
void ExpressionPlanner::PlanYield(const Expr& suspension, Steps& steps) {
  const Expr& operand = *OperandOf(suspension);
  if (suspension.isTypeDependent()) {
    Split(operand, true, steps);
    if (const auto temporary = rules_.KeptByYield(operand)) KeepTemporary(operand, *temporary, steps);
  } else if (const auto* value = AsTemporary(&operand);
             value && !planning_[plan_.element].type->isReferenceType()) {
    // This temporary is the yielded value, which `current` takes over.
    if (planning_.Ast().hasSameUnqualifiedType(value->getType(), operand.getType())) {
      Split(*value->getSubExpr(), true, steps);
    } else {
      SplitOperand(operand, suspension, true, steps);
    }
  } else {
    SplitOperand(operand, suspension, true, steps);
  }

  const Piece value =
      planning_.Source({planning_.RangeOf(suspension).first + 1, planning_.RangeOf(suspension).last});
  steps.push_back(Step::Evaluate(plan_.currentIsScalar ? Code(plan_.currentName, " = ", value)
                                                       : Code(plan_.currentName, ".Set(", value, ")")));
  steps.push_back(Step::Of(Step::Kind::Suspend, flow_.AddSuspension(suspension)));
}

Code ExpressionPlanner::Test(const Code& condition, TokenIndex position, Steps& steps) {
  return expansion_ ? Code(FieldOf(HoldFlag(condition, position, steps))) : condition;
}

//     ::new (elements.Raw()) NestedElements<T, Operand>(operand);
//     while (elements->Next(current)) { ...suspend... }
void ExpressionPlanner::PlanElements(const Expr& suspension, const Expr& operand, Steps& steps) {
  Split(operand, true, steps);
  const TokenRange range = planning_.RangeOf(operand);
  plan_.elementYields.push_back(planning_.RangeOf(suspension).first);

  const bool nests = plan_.kind != GeneratorKind::Machine && !expansion_;
  const Code type(plan_.detail, nests ? "NestedElements<" : "InlineElements<", TypeOf(plan_.element), ", ",
                  TypeOf(TypeOfExpression(operand, "source")), ">");
  const EntityId elements = Hold({"elements",
                                  "the progress of an ElementsOf",
                                  {},
                                  TypeRule::Given,
                                  Construction::Place,
                                  Code(planning_.Source(range)),
                                  range.last,
                                  type},
                                 steps);
  Steps body;
  const Code more = Test(Code(FieldOf(elements), "->Next(", plan_.currentName, ")"), range.last, body);
  if (expansion_) body.push_back(Step::Verbatim(Code("if (!", more, ") break;")));
  body.push_back(Step::Of(Step::Kind::Suspend, flow_.AddSuspension(suspension)));
  steps.push_back(
      Step::Block(std::move(body), expansion_ ? Code("while (true)") : Code("while (", more, ")")));
}

//     co_yield w      current.Yield(w); ...suspend... current.Rethrow();
//     co_await w      current.Await(w); ...suspend...      and the residue is current.Result(w)
//
// The frame keeps `w` meanwhile, unless the scheduler copies it or takes it over.
void ExpressionPlanner::PlanWait(const Expr& suspension, Steps& steps) {
  const Expr& operand = *OperandOf(suspension)->IgnoreImplicit();
  const bool yields = isa<CoyieldExpr>(suspension);
  const bool isCopied = IsCopiedWait(operand.getType());
  const bool isChild = !isCopied && IsHandedOverWait(operand);
  Split(operand, true, steps);

  if (!isCopied && !isChild && !IsStableName(&operand) && !IsSettled(operand)) {
    if (operand.isGLValue() || operand.isTypeDependent()) {
      SpillAddress(operand, "wait", steps);
    } else {
      KeepTemporary(operand, {operand.getType()}, steps, "wait");
    }
  }
  const Piece wait = planning_.Source(operand);
  const std::string& current = plan_.currentName;
  const char* const call =
      isChild ? (yields ? ".YieldChild(" : ".AwaitChild(") : (yields ? ".Yield(" : ".Await(");
  steps.push_back(Step::Evaluate(Code(current, call, wait, ")")));
  steps.push_back(Step::Of(Step::Kind::Suspend, flow_.AddSuspension(suspension)));
  if (yields && !isCopied) steps.push_back(Step::Evaluate(Code(current, ".Rethrow()")));
  if (yields || (isCopied && !GivesOvershoot(operand.getType()))) return Settle(suspension, Code("void()"));
  planning_.Replace(planning_.RangeOf(suspension), isChild ? ResultOfChild(operand)
                                                   : isCopied
                                                       ? Code(NameOf(plan_.current), ".Overshoot()")
                                                       : Code(NameOf(plan_.current), ".Result(", wait, ")"));
}

Code ExpressionPlanner::ResultOfChild(const Expr& child) {
  const auto* written = child.getType()->getAs<TemplateSpecializationType>();
  const bool isSpelled =
      written != nullptr && !written->isTypeAlias() && written->template_arguments().size() == 1;
  const QualType type = isSpelled ? written->template_arguments().front().getAsType()
                                  : TypeArgumentsOf(child.getType()).front();
  if (type->isVoidType()) return Code(NameOf(plan_.current), ".Rethrow()");

  const EntityId result = TypeOfExpression(child, "result");
  planning_[result].type = type;
  planning_[result].typeRule = TypeRule::GivenAlias;
  planning_[result].expression = Code(plan_.detail, "AwaitResult<decltype(", planning_.Source(child), ")>");
  return Code(NameOf(plan_.current), planning_.Function().isDependentContext() ? ".template " : ".",
              "Result<", TypeOf(result), ">()");
}

}  // namespace mn::tool
