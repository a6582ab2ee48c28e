#include "plan/passes/spill/expression_planner.hpp"

#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"
#include "plan/passes/spill/likely_operators.hpp"
#include "plan/passes/spill/unresolved.hpp"

namespace mn::tool {
using namespace clang;
using llvm::SaveAndRestore;

namespace {

/// Whether what is left of it once its suspensions are over may have an effect.
bool HasEffectAfterSuspending(const Expr& expression) {
  if (IsSuspension(&expression)) return false;
  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  const auto* unary = dyn_cast<UnaryOperator>(&expression);
  return isa<CallExpr, CXXConstructExpr, CXXUnresolvedConstructExpr>(expression) ||
         (binary != nullptr && binary->isAssignmentOp()) ||
         (unary != nullptr && unary->isIncrementDecrementOp()) ||
         llvm::any_of(OperandsOf(expression),
                      [](const Expr* each) { return HasEffectAfterSuspending(*each); });
}

/// Whether it fetches the result of a wait, which may throw.
bool Awaits(const Expr& expression) {
  bool awaits = false;
  ForEachEvaluated(expression,
                   [&](const Expr& part) { awaits |= IsSuspension(&part) && !isa<CoyieldExpr>(part); });
  return awaits;
}

}  // namespace

ExpressionPlanner::ExpressionPlanner(Planning& planning, ScopeRecorder& scopes,
                                     std::function<void(const Stmt&)> planStatement)
    : planning_(planning),
      plan_(planning.plan),
      scopes_(scopes),
      planStatement_(std::move(planStatement)),
      rules_(planning) {}

void ExpressionPlanner::SplitInitialiser(const Expr& init, std::optional<GateId> owner, Steps& steps) {
  const SaveAndRestore extended(extendedOwner_, owner);
  const auto* list = dyn_cast<CXXStdInitializerListExpr>(init.IgnoreImplicit());
  const SaveAndRestore whole(wholeInitialiser_, AsTemporary(list != nullptr ? list->getSubExpr() : &init));
  // A factory that makes a closure would end the temporaries of its captures too soon.
  bool keep = false;
  ForEachEvaluated(init, [&](const Expr& part) {
    keep |= isa<LambdaExpr>(part) && &part != AsWritten(&init) && rules_.NeedsSplitting(part, true);
  });
  if (IsExtended(init)) {
    SplitOperand(init, init, keep, steps);
  } else {
    Split(init, keep, steps);
  }
}

void ExpressionPlanner::SplitKeepingAll(const Expr& init, GateId owner, Steps& steps) {
  const SaveAndRestore reserved(reserved_, std::optional(owner));
  Split(init, true, steps);
}

void ExpressionPlanner::Split(const Expr& expression, bool keep, Steps& steps) {
  if (!rules_.NeedsSplitting(expression, keep)) return;

  if (IsSuspension(&expression)) {
    PlanSuspension(expression, steps);
  } else if (const auto* choice = dyn_cast<ConditionalOperator>(&expression)) {
    SplitBranches(expression, *choice->getCond(), choice->getTrueExpr(), choice->getFalseExpr(), keep, steps);
  } else if (const std::optional<Sequence> sequence = AsSequence(expression)) {
    SplitSequence(expression, *sequence, keep, steps);
  } else if (const Expr* discarded = DiscardedBy(expression);
             discarded && keep && LeavesTemporary(*discarded)) {
    DiscardOperand(expression, steps);
  } else if (const auto* fold = dyn_cast<CXXFoldExpr>(&expression)) {
    SplitFold(*fold, steps);
  } else if (const auto* expansion = dyn_cast<PackExpansionExpr>(&expression)) {
    if (!expansion_ || rules_.Suspends(expression)) HoldEach(*expansion->getPattern(), steps);
  } else if (const auto* list = dyn_cast<CXXStdInitializerListExpr>(&expression)) {
    SplitList(*list, keep, steps);
  } else if (const auto* creation = dyn_cast<CXXNewExpr>(&expression);
             creation != nullptr && creation->getNumPlacementArgs() == 0 && !creation->isArray() &&
             rules_.Suspends(*creation)) {
    SplitNew(*creation, keep, steps);
  } else if (const auto* block = dyn_cast<StmtExpr>(&expression)) {
    SplitStatementExpression(*block, steps);
  } else if (isa<BinaryConditionalOperator, ChooseExpr, GenericSelectionExpr, PseudoObjectExpr>(expression)) {
    planning_.diagnostics.Error(expression.getExprLoc(),
                                "this extension to C++ cannot hold a suspension, or a "
                                "temporary that outlives one; write it in standard C++");
  } else {
    SplitOperands(expression, keep, steps);
  }
}

void ExpressionPlanner::AssumeBuiltIn(const Expr& operation) {
  if (!operation.isTypeDependent()) return;
  const auto* fold = dyn_cast<CXXFoldExpr>(&operation);
  plan_.builtInOperators.push_back(
      planning_.tokens.IndexOf(fold != nullptr ? fold->getEllipsisLoc() : operation.getExprLoc()));
}

void ExpressionPlanner::DiscardOperand(const Expr& operand, Steps& steps) {
  Discard(operand, true, steps);
  // In a template, GCC 12 crashes on a cast to void among braces.
  Settle(operand, Code(planning_.Function().isDependentContext() ? Form::NothingCalled : Form::Nothing));
}

void ExpressionPlanner::SplitSequence(const Expr& expression, const Sequence& sequence, bool keep,
                                      Steps& steps) {
  if (sequence.kind == BO_Comma) {
    if (MayBeOverloadedComma(expression, sequence)) return SplitOperands(expression, keep, steps);
    AssumeBuiltIn(expression);
    DiscardOperand(*sequence.first, steps);
    return SplitOperand(*sequence.second, expression, keep, steps);
  }
  if (SplitsAsBranch(sequence.second, expression, keep)) {
    if (expression.isTypeDependent() && IsLikelyOverloaded(expression, sequence)) {
      plan_.overloadedOperators.push_back(planning_.tokens.IndexOf(expression.getExprLoc()));
      return SplitOperands(expression, keep, steps);
    }
    AssumeBuiltIn(expression);
  }
  const bool isAnd = sequence.kind == BO_LAnd;
  SplitBranches(expression, *sequence.first, isAnd ? sequence.second : nullptr,
                isAnd ? nullptr : sequence.second, keep, steps);
}

void ExpressionPlanner::Discard(const Expr& expression, bool keep, Steps& steps, bool isCast) {
  const Expr* inner = expression.IgnoreImplicit()->IgnoreParens();
  const auto* binary = dyn_cast<BinaryOperator>(inner);
  const auto* fold = dyn_cast<CXXFoldExpr>(inner);
  const auto* cast = dyn_cast<ExplicitCastExpr>(inner);
  if (isa<ParenExpr>(expression.IgnoreImplicit())) return Discard(*inner, keep, steps, isCast);
  if (cast != nullptr && cast->getType()->isVoidType())
    return Discard(*cast->getSubExpr(), keep, steps, true);
  if (const std::optional<Sequence> sequence = AsSequence(*inner); sequence && sequence->kind == BO_Comma &&
                                                                   !MayBeOverloadedComma(*inner, *sequence) &&
                                                                   rules_.NeedsSplitting(*inner, keep)) {
    AssumeBuiltIn(*inner);
    Discard(*sequence->first, true, steps);
    return Discard(*sequence->second, keep, steps, isCast);
  }
  if (fold != nullptr && fold->getOperator() == BO_Comma && fold->getInit() == nullptr &&
      rules_.Suspends(*fold)) {
    AssumeBuiltIn(*fold);
    return Expand(*fold->getPattern(), Code(), steps,
                  [&](Steps& each) { Discard(*fold->getPattern(), true, each); });
  }

  if (keep && LeavesTemporary(*inner)) {
    Split(*inner, true, steps);
    return KeepTemporary(*inner, {inner->isTypeDependent() ? QualType() : inner->getType()}, steps);
  }
  Split(expression, keep, steps);
  if (isa<CoyieldExpr>(inner) || IsSettled(expression)) return;
  plan_.convertedOperands.push_back(planning_.RangeOf(expression));
  const Piece residue = planning_.Source(expression);
  const bool hasEffect = !isCast && (isa<CallExpr>(inner) || IsSuspension(inner) ||
                                     (binary != nullptr && binary->isAssignmentOp()));
  steps.push_back(Step::Evaluate(hasEffect && !BeginsWithCast(expression) ? Code(residue)
                                                                          : Code(Form::Discarded, residue)));
}

void ExpressionPlanner::SplitOperand(const Expr& operand, const Expr& parent, bool keep, Steps& steps) {
  const std::optional<TemporaryRules::Temporary> temporary =
      keep || IsExtended(operand) ? rules_.Kept(operand, parent) : std::nullopt;
  Split(operand, keep || (temporary && &operand != wholeInitialiser_), steps);
  if (temporary) KeepTemporary(operand, *temporary, steps);
}

void ExpressionPlanner::SplitOperands(const Expr& expression, bool keep, Steps& steps) {
  const llvm::SmallVector<const Expr*, 4> operands = rules_.OperandsAndDefaultsOf(expression);
  std::size_t last = 0;
  for (const auto [position, operand] : llvm::enumerate(operands)) {
    if (rules_.NeedsSplitting(*operand, keep) || IsExtended(*operand) ||
        (keep && rules_.Kept(*operand, expression))) {
      last = position;
    }
  }
  const bool fixesOrder = OrderIsOpen(expression);
  // What comes after could otherwise run ahead of this operand's residue.
  for (std::size_t later = last + 1; later < operands.size() && fixesOrder; later++) {
    if (IsWritten(*operands[later]) && operands[later]->HasSideEffects(planning_.Ast())) last = later;
  }

  // So could a default argument, which stays in the residue, a read of what this operand changes, or a
  // conversion that only an instantiation shows.
  const bool hasEffect = HasEffectAfterSuspending(*operands[last]);
  const bool mayBeOvertaken = llvm::any_of(llvm::drop_begin(operands, last + 1), [&](const Expr* later) {
    if (!IsWritten(*later)) return false;
    if (IsUnresolved(expression)) return hasEffect || Awaits(*operands[last]);
    return hasEffect && (later->isValueDependent() || !later->isEvaluatable(planning_.Ast()));
  });
  // The elements of an expansion are operands too.
  const auto* pack = dyn_cast<PackExpansionExpr>(operands[last]);
  const bool ordersElements = pack != nullptr && !expansion_ && HasComputedElements(*pack);
  const bool spillsLast =
      fixesOrder &&
      (mayBeOvertaken || ordersElements || HasTimedDefault(expression) || MayHaveTimedDefault(expression)) &&
      (operands[last]->isGLValue() || CanBeMovedInto(operands[last]->getType(), expression));

  for (std::size_t position = 0; position <= last; position++) {
    const Expr& operand = *operands[position];
    if (isa<CXXDefaultArgExpr>(operand)) {
      return SplitDefaultArguments(expression, llvm::ArrayRef(operands).slice(position, last + 1 - position),
                                   steps);
    }
    if (!IsWritten(operand)) continue;
    if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) SpillCaptures(operand, *lambda, steps);
    position < last || spillsLast ? SplitAndSpill(operand, expression, steps)
                                  : SplitOperand(operand, expression, keep, steps);
  }
}

void ExpressionPlanner::SplitAndSpill(const Expr& operand, const Expr& parent, Steps& steps) {
  rules_.KeepWhatItPointsInto(operand);
  // What may turn out to be a temporary may also be a scalar to read, and Spill() provides for both.
  const std::optional<TemporaryRules::Temporary> kept = rules_.Kept(operand, parent);
  if (operand.isTypeDependent() && !isa<InitListExpr>(operand) && !(kept && kept->isHiddenConversion)) {
    Split(operand, true, steps);
  } else {
    SplitOperand(operand, parent, true, steps);
  }
  Spill(operand, parent, steps);
  if (!IsUnresolved(parent)) plan_.convertedOperands.push_back(planning_.RangeOf(operand));
}

GateId ExpressionPlanner::Reserve(Steps& steps) {
  if (reserved_) return *reserved_;
  const GateId gate = scopes_.OpenGate("enter_temporaries");
  steps.push_back(Step::Of(Step::Kind::Enter, gate));
  return gate;
}

bool ExpressionPlanner::SplitsAsBranch(const Expr* branch, const Expr& parent, bool keep) {
  return branch != nullptr && (rules_.NeedsSplitting(*branch, keep) || IsExtended(*branch) ||
                               (keep && rules_.Kept(*branch, parent)));
}

//     c ? f(co_await a) : b        flag = c;
//                                  if (flag) { ...suspend... }
//                                  flag ? f(result) : b
void ExpressionPlanner::SplitBranches(const Expr& parent, const Expr& condition, const Expr* ifTrue,
                                      const Expr* ifFalse, bool keep, Steps& steps) {
  const bool branchesSplit = SplitsAsBranch(ifTrue, parent, keep) || SplitsAsBranch(ifFalse, parent, keep);
  SplitOperand(condition, parent, keep || branchesSplit, steps);
  if (!branchesSplit) return;

  const EntityId flag = HoldFlag(planning_.Source(condition), planning_.RangeOf(condition).last, steps);
  Settle(condition, FieldOf(flag));
  plan_.convertedOperands.push_back(planning_.RangeOf(condition));
  const SaveAndRestore reserved(reserved_, std::optional(Reserve(steps)));
  for (const Expr* branch : {ifTrue, ifFalse}) {
    if (!SplitsAsBranch(branch, parent, keep)) continue;
    Steps body;
    SplitOperand(*branch, parent, keep, body);
    steps.push_back(Step::Block(
        std::move(body), Code(Form::If, branch == ifTrue ? FieldOf(flag) : Code(Form::Not, FieldOf(flag)))));
  }
}

//     new T(co_await Ask())        ::new (memory.Raw()) UnbuiltNew<T*>; ...suspend...
//                                  memory->Keep(::new (memory->Raw()) T(result))
void ExpressionPlanner::SplitNew(const CXXNewExpr& creation, bool keep, Steps& steps) {
  const TokenRange range = planning_.RangeOf(creation);
  const EntityId memory = Hold({"memory",
                                "allocated before its initialiser suspends",
                                {},
                                TypeRule::Given,
                                Construction::Place,
                                {},
                                range.last,
                                {}},
                               steps);
  SplitOperands(creation, keep, steps);
  planning_[memory].expression = Code(Form::UnbuiltNew, TypeOf(TypeOfExpression(creation, "made")));
  const TokenRange object{range.first + (creation.isGlobalNew() ? 2 : 1), range.last};
  planning_.Replace(range, Code(Form::BuiltInAllocation, FieldOf(memory), planning_.Source(object)));
}

void ExpressionPlanner::SplitList(const CXXStdInitializerListExpr& list, bool keep, Steps& steps) {
  const Expr& array = *list.getSubExpr();
  const bool kept = (keep || IsExtended(array)) && rules_.Kept(array, list);
  SplitOperand(array, list, keep, steps);
  // The parentheses stand in for braces that may also have been a constructor's.
  if (kept) Settle(list, Code(Form::Parenthesised, Code(Form::ListOver, planning_.Source(list))));
}

void ExpressionPlanner::SplitDefaultArguments(const Expr& call, llvm::ArrayRef<const Expr*> defaults,
                                              Steps& steps) {
  const TokenIndex closer = planning_.RangeOf(call).last;
  const TokenStream& tokens = planning_.tokens;
  const auto* construction = dyn_cast<CXXConstructExpr>(&call);
  const bool hasBrackets = construction == nullptr || construction->getParenOrBraceRange().isValid();
  plan_.tokenEdits.erase(closer);
  // An empty one stands for those that are written.
  std::vector<Code> arguments(
      llvm::is_contained({tok::l_paren, tok::l_brace, tok::comma}, tokens[closer - 1].kind) ? 0 : 1);
  for (const Expr* operand : defaults) {
    const auto& argument = cast<CXXDefaultArgExpr>(*operand);
    const MaterializeTemporaryExpr* temporary = AsTemporary(argument.getExpr());
    const Expr& value = temporary != nullptr ? *temporary->getSubExpr() : *argument.getExpr();
    const std::optional<std::string> text = PrintDefaultArgument(*AsWritten(&value), planning_.Ast());
    if (!hasBrackets || !text || rules_.NeedsSplitting(value, true)) {
      planning_.diagnostics.Error(call.getExprLoc(),
                                  "the default argument for %0 makes a temporary that must outlive "
                                  "a suspension; write the argument out in this call")
          << argument.getParam() << call.getSourceRange();
      return;
    }
    const std::optional<TemporaryRules::Temporary> kept =
        temporary ? rules_.Kept(*temporary, call) : std::nullopt;
    // One that stayed in the call would run after those that follow it.
    const bool runsFirst = operand != defaults.back() && !IsTimeless(value) &&
                           (value.isGLValue() || CanBeMovedInto(value.getType(), call));
    if (!kept && !runsFirst) {
      arguments.emplace_back(Word(*text));
      continue;
    }
    const QualType type = kept                ? kept->type
                          : value.isGLValue() ? planning_.Ast().getReferenceQualifiedType(&value)
                                              : value.getType().getUnqualifiedType();
    Holding holding = ObjectFrom(nullptr, type, Word(*text), closer);
    const std::optional<GateId> owner = kept && IsExtended(*temporary) ? extendedOwner_ : std::nullopt;
    arguments.push_back(Held(Hold(std::move(holding), steps, owner)));
    plan_.keptDefaults.push_back({planning_.RangeOf(call), argument.getParam()});
  }
  planning_.Replace({closer, closer}, Code(Form::List, arguments) + planning_.Source({closer, closer}));
}

//     ({ a; b; value; })           { a; b; result = value; }
//                                  result
void ExpressionPlanner::SplitStatementExpression(const StmtExpr& expression, Steps& steps) {
  if (expansion_ || reserved_) {
    planning_.diagnostics.Error(expression.getBeginLoc(),
                                "a statement-expression that suspends cannot be evaluated "
                                "conditionally; move it into an 'if'");
    return;
  }
  const CompoundStmt& block = *expression.getSubStmt();
  const auto* value = expression.getType()->isVoidType() ? nullptr : dyn_cast<Expr>(block.body_back());
  const GateId owner = Reserve(steps);
  Code result(Form::Nothing);
  Steps body;
  {
    const ScopeRecorder::Opened scope(scopes_);
    const SaveAndRestore extended(extendedOwner_, std::optional<GateId>());
    for (const Stmt* statement : block.body()) {
      if (statement == value) break;
      planStatement_(*statement);
      body.push_back(Step::Verbatim(planning_.Source(planning_.tokens.RangeOfStatement(*statement))));
    }
    if (value != nullptr) {
      Split(*value, false, body);
      const QualType type = expression.isTypeDependent() ? QualType() : expression.getType();
      Holding holding = ObjectFrom(nullptr, type, planning_.Source(*value), planning_.RangeOf(*value).last);
      holding.rule = TypeRule::Decayed;
      result = Held(Hold(std::move(holding), body, owner));
    }
  }
  steps.push_back(Step::Block(std::move(body)));
  Settle(expression, result);
}

Code ExpressionPlanner::EvaluateCondition(const Expr& condition, bool isSwitch, Steps& steps) {
  if (!rules_.Suspends(condition)) return planning_.Source(condition);
  QualType type = planning_.Ast().BoolTy;
  if (isSwitch) {
    const QualType written = condition.IgnoreImpCasts()->IgnoreImplicit()->getType();
    type = written->isEnumeralType() ? written.getUnqualifiedType() : condition.getType();
  }
  // It is read before anything can suspend, so it is never begun and stays out of the frame.
  const EntityId id = AddScalar("condition", type, planning_.RangeOf(condition).last);
  Steps inner;
  {
    const ScopeRecorder::Opened scope(scopes_);
    NoteWhole(condition);
    Split(condition, false, inner);
    const Piece residue = planning_.Source(condition);
    planning_[id].expression = Code(residue);
    inner.push_back(Step::Construct(id, Construction::Assign, Code(Form::Cast, TypeOf(id), residue)));
  }
  AppendScoped(steps, std::move(inner), plan_);
  return FieldOf(id);
}

}  // namespace mn::tool
