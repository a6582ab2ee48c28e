// The part of ExpressionPlanner that plans `co_yield` and `co_await` themselves.
#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/spill/expression_planner.hpp"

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
  Settle(suspension, Code(Form::Nothing));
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
  steps.push_back(
      Step::Evaluate(Code(plan_.currentIsScalar ? Form::Assigned : Form::Set, NameOf(plan_.current), value)));
  steps.push_back(Step::Of(Step::Kind::Suspend, scopes_.AddSuspension(suspension)));
}

Code ExpressionPlanner::Test(const Code& condition, TokenIndex position, Steps& steps) {
  return expansion_ ? FieldOf(HoldFlag(condition, position, steps)) : condition;
}

//     ::new (elements.Raw()) NestedElements<T, Operand>(operand);
//     while (elements->Next(current)) { ...suspend... }
void ExpressionPlanner::PlanElements(const Expr& suspension, const Expr& operand, Steps& steps) {
  Split(operand, true, steps);
  const TokenRange range = planning_.RangeOf(operand);
  plan_.elementYields.push_back(planning_.RangeOf(suspension).first);

  const bool nests = plan_.kind != GeneratorKind::Machine && !expansion_;
  const Code type(nests ? Form::NestedElements : Form::InlineElements, TypeOf(plan_.element),
                  TypeOf(TypeOfExpression(operand, "source")));
  const EntityId elements = Hold({"elements",
                                  "the progress of an ElementsOf",
                                  {},
                                  TypeRule::Given,
                                  Construction::Place,
                                  planning_.Source(range),
                                  range.last,
                                  type},
                                 steps);
  planning_[elements].purpose = Purpose::Elements;
  planning_[elements].heldTypes = TypesKeptFor(operand);
  Steps body;
  const Code more = Test(Code(Form::NextElement, NameOf(plan_.current), FieldOf(elements)), range.last, body);
  if (expansion_) body.push_back(Step::Verbatim(Code(Form::BreakUnless, more)));
  body.push_back(Step::Of(Step::Kind::Suspend, scopes_.AddSuspension(suspension)));
  steps.push_back(Step::Block(std::move(body), expansion_ ? Code(Form::Forever) : Code(Form::While, more)));
}

//     co_yield w      current.YieldOn(w); ...suspend... current.Rethrow();
//     co_await w      current.Await(w); ...suspend...      and the residue is current.Result(w)
//
// The frame keeps `w` meanwhile, unless the scheduler copies it or takes it over.
void ExpressionPlanner::PlanWait(const Expr& suspension, Steps& steps) {
  const Expr& operand = *OperandOf(suspension)->IgnoreImplicit();
  const bool yields = isa<CoyieldExpr>(suspension);
  const bool isCopied = IsCopiedWait(operand.getType());
  const bool isChild = !isCopied && IsHandedOverWait(operand);
  const bool needsNoGuard = NeedsNoGuard(suspension, operand);
  Split(operand, true, steps);

  if (!isCopied && !isChild && !IsStableName(&operand) && !IsSettled(operand)) {
    if (needsNoGuard) return PlanUnguardedWait(suspension, operand, steps);
    if (operand.isGLValue() || operand.isTypeDependent()) {
      SpillAddress(operand, "wait", steps);
    } else {
      KeepTemporary(operand, {operand.getType()}, steps, "wait");
    }
    plan_.entities.back().purpose = Purpose::Wait;
  }
  const Piece wait = planning_.Source(operand);
  const Piece current = NameOf(plan_.current);
  const Form call =
      isChild ? (yields ? Form::YieldChild : Form::AwaitChild) : (yields ? Form::Yield : Form::Await);
  steps.push_back(Step::Evaluate(Code(call, current, wait)));
  steps.push_back(Step::Of(Step::Kind::Suspend, scopes_.AddSuspension(suspension)));
  if (yields && !isCopied) steps.push_back(Step::Evaluate(Code(Form::Rethrow, current, Code())));
  if (yields || (isCopied && !GivesOvershoot(operand.getType())))
    return Settle(suspension, Code(Form::Nothing));
  planning_.Replace(planning_.RangeOf(suspension), isChild    ? ResultOfChild(operand)
                                                   : isCopied ? Code(Form::Overshoot, current)
                                                              : Code(Form::Result, current, wait));
}

void ExpressionPlanner::NoteWhole(const Expr& expression) {
  const Expr* inner = AsWritten(&expression)->IgnoreParens();
  lastOfExpression_ = inner;
  if (inner->isTypeDependent()) return;
  if (const auto* unary = dyn_cast<UnaryOperator>(inner)) return NoteWhole(*unary->getSubExpr());
  const auto* binary = dyn_cast<BinaryOperator>(inner);
  if (binary == nullptr) return;
  if (binary->isAssignmentOp() && IsStableName(binary->getLHS())) NoteWhole(*binary->getRHS());
  if (binary->isComparisonOp() && IsStableName(binary->getRHS()->IgnoreImpCasts()))
    NoteWhole(*binary->getLHS());
  if (binary->isComparisonOp() && isa<IntegerLiteral>(binary->getRHS()->IgnoreImpCasts()))
    NoteWhole(*binary->getLHS());
}

// One of the library's waits is moved into its slot, and anything with an address is referred to.
bool ExpressionPlanner::NeedsNoGuard(const Expr& suspension, const Expr& wait) const {
  if (&suspension != lastOfExpression_ || reserved_ || expansion_ || wait.isTypeDependent()) return false;
  const CXXRecordDecl* record = wait.getType()->getAsCXXRecordDecl();
  return wait.isGLValue() || (record != nullptr && IsInRuntime(*record) && !wait.getType().hasQualifiers() &&
                              CanBeMovedInto(wait.getType(), suspension));
}

//     co_await w      current.Await(wait, w); ...suspend...      and the residue is
//     current.Result(wait.Take())
void ExpressionPlanner::PlanUnguardedWait(const Expr& suspension, const Expr& wait, Steps& steps) {
  const bool yields = isa<CoyieldExpr>(suspension);
  const EntityId id = TypeOfExpression(wait, "wait");
  Entity& entity = planning_[id];
  entity.role = Role::Generated;
  entity.purpose = Purpose::Wait;
  entity.storage = Storage::Slot;
  entity.reason = "what the routine waits on";
  entity.isReference = wait.isGLValue();
  if (entity.isReference) entity.type = planning_.Ast().getReferenceQualifiedType(&wait);
  entity.destructs = NeedsDestruction(entity.type);
  plan_.heldTemporaries.push_back(planning_.RangeOf(wait));
  steps.push_back(Step::Construct(id, yields ? Construction::Yield : Construction::Await, entity.expression));
  scopes_.BeginUnguarded(id);
  Settle(wait, Held(id));
  steps.push_back(Step::Of(Step::Kind::Suspend, scopes_.AddSuspension(suspension)));

  const Code taken(Form::Take, FieldOf(id));
  if (!yields)
    return planning_.Replace(planning_.RangeOf(suspension), Code(Form::Result, NameOf(plan_.current), taken));
  steps.push_back(Step::Evaluate(Code(Form::Rethrow, NameOf(plan_.current), taken)));
  Settle(suspension, Code(Form::Nothing));
}

Code ExpressionPlanner::ResultOfChild(const Expr& child) {
  const auto* written = child.getType()->getAs<TemplateSpecializationType>();
  const bool isSpelled =
      written != nullptr && !written->isTypeAlias() && written->template_arguments().size() == 1;
  const QualType type = isSpelled ? written->template_arguments().front().getAsType()
                                  : TypeArgumentsOf(child.getType()).front();
  if (type->isVoidType()) return Code(Form::Rethrow, NameOf(plan_.current), Code());

  const EntityId result = TypeOfExpression(child, "result");
  planning_[result].type = type;
  planning_[result].typeRule = TypeRule::GivenAlias;
  planning_[result].expression = Code(Form::AwaitResult, Code(Form::Decltype, planning_.Source(child)));
  return Code(planning_.Function().isDependentContext() ? Form::DependentChildResult : Form::ChildResult,
              NameOf(plan_.current), TypeOf(result));
}

}  // namespace mn::tool
