// The part of ExpressionPlanner that plans folds and pack expansions that suspend. Their pattern is planned
// once, as the body of a loop over the elements.
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"
#include "plan/passes/spill/expression_planner.hpp"
#include "plan/passes/spill/likely_operators.hpp"

namespace mn::tool {
using namespace clang;

namespace {

const NamedDecl* FirstPackIn(const Expr& pattern, Sema& sema) {
  llvm::SmallVector<UnexpandedParameterPack, 2> packs;
  sema.collectUnexpandedParameterPacks(TemplateArgument(const_cast<Expr*>(&pattern), false), packs);
  for (const UnexpandedParameterPack& pack : packs) {
    const auto* type = llvm::dyn_cast<const TemplateTypeParmType*>(pack.first);
    const NamedDecl* named = type != nullptr ? type->getDecl() : llvm::dyn_cast<NamedDecl*>(pack.first);
    if (named != nullptr && named->getIdentifier() != nullptr && !isa<TemplateTemplateParmDecl>(named))
      return named;
  }
  return nullptr;
}

void SelectElement(Steps& steps, unsigned expansion) {
  for (Step& step : steps) {
    step.expansion = expansion;
    SelectElement(step.body, expansion);
  }
}

}  // namespace

void ExpressionPlanner::Expand(const Expr& pattern, const Code& proceed, Steps& steps,
                               llvm::function_ref<void(Steps&)> planElement, const Code& foldedBy) {
  const NamedDecl* pack = FirstPackIn(pattern, planning_.sema);
  if (expansion_ || pack == nullptr) {
    planning_.diagnostics.Error(pattern.getExprLoc(),
                                "a pack expansion that suspends cannot stand inside another; "
                                "move the inner one into a generator of its own");
    return;
  }
  const TokenIndex position = planning_.RangeOf(pattern).last;
  const std::optional<EntityId> parameter = planning_.Find(pack);
  const Code name = parameter ? NameOf(*parameter) : Word(pack->getName());
  const Code witness = isa<TemplateTypeParmDecl>(pack) ? name : Code(Form::Decltype, name);

  const EntityId index = AddScalar("index", planning_.Ast().getSizeType(), position);
  steps.push_back(Step::Construct(index, Construction::Assign, Number(0)));
  scopes_.Begin(index, steps);

  const GateId gate = Reserve(steps);
  const EntityId storage = planning_.AddEntity(Role::Generated, "temporaries", position);
  const unsigned number = plan_.expansions.size();
  plan_.expansions.push_back({index, storage, witness});
  scopes_.BeginUnder(gate, storage);
  Steps body;
  {
    const llvm::SaveAndRestore reserved(reserved_, std::optional(gate));
    const llvm::SaveAndRestore expansion(expansion_, std::optional(storage));
    planElement(body);
  }
  SelectElement(body, number);
  const Code isInPack(Form::InPack, FieldOf(index), name);
  const Code goesOn = proceed.Empty() ? isInPack : Code(Form::And, proceed, isInPack);
  steps.push_back(Step::Block(std::move(body), Code(Form::ForPack, goesOn, FieldOf(index))));

  Entity& entity = planning_[storage];
  if (entity.members.empty()) return;
  entity.storage = Storage::Expansion;
  entity.destructs = true;
  entity.reason = "the temporaries of a pack expansion that suspends";
  entity.typeRule = TypeRule::GivenAlias;
  std::vector<Code> packs;
  packs.reserve(entity.members.size());
  for (const EntityId member : entity.members) packs.emplace_back(Form::SlotPack, TypeOf(member), witness);
  entity.expression = foldedBy.Empty() ? Code(Form::ExpansionTemporaries, packs)
                                       : Code(Form::FoldTemporaries, foldedBy, Code(Form::List, packs));
  plan_.gates[gate].guards.push_back(storage);
}

void ExpressionPlanner::HoldEach(const Expr& pattern, Steps& steps) {
  Expand(pattern, Code(), steps, [&](Steps& each) {
    Split(pattern, true, each);
    KeepTemporary(pattern, {}, each, "value");
  });
}

//     (first + ... + pattern)      for (each element) { value = pattern; FoldAt(temporaries, index, combine,
//     first); }
//                                  Folded(temporaries, combine, first)
void ExpressionPlanner::FoldInSteps(const CXXFoldExpr& fold, Steps& steps) {
  const TokenRange range = planning_.RangeOf(fold);
  const TokenIndex ellipsis = planning_.tokens.IndexOf(fold.getEllipsisLoc());
  plan_.steppedFolds.push_back(ellipsis);
  if (fold.getOperator() == BO_Comma) plan_.overloadedOperators.push_back(ellipsis);

  Code first(Form::NoOperand);
  if (const Expr* init = fold.getInit()) {
    Split(*init, true, steps);
    if (!init->isTypeDependent() && init->isPRValue() && !IsSettled(*init)) {
      KeepTemporary(*init, {init->getType()}, steps);
    } else {
      Spill(*init, fold, steps);
    }
    first = planning_.Source(*init);
  }
  const EntityId combine = planning_.AddEntity(Role::Closure, "combine", range.first);
  planning_[combine].expression =
      Code(Form::Combiner, Word(planning_.names.Fresh("left")), Word(planning_.names.Fresh("right")),
           Word(BinaryOperator::getOpcodeStr(fold.getOperator())));
  planning_.mustHoist.push_back(combine);

  const auto planElement = [&](Steps& each) {
    Split(*fold.getPattern(), true, each);
    KeepTemporary(*fold.getPattern(), {}, each, "value");
    const Expansion& expansion = plan_.expansions.back();
    const Piece storage = FieldOf(expansion.storage);
    each.push_back(
        Step::Evaluate(Code(Form::FoldAt, storage, FieldOf(expansion.index), CallOf(combine), first)));
    planning_.Replace(range, Code(Form::Folded, storage, CallOf(combine), first));
  };
  Expand(*fold.getPattern(), Code(), steps, planElement,
         Code(Form::List, TypeOf(combine), Code(Form::ExactType, first)));
}

void ExpressionPlanner::SplitFold(const CXXFoldExpr& fold, Steps& steps) {
  const Expr& pattern = *fold.getPattern();
  const Expr* init = fold.getInit();
  const Expr* before = fold.isLeftFold() ? init : nullptr;
  const Expr* after = fold.isLeftFold() ? nullptr : init;
  const bool isAnd = fold.getOperator() == BO_LAnd;
  if (!expansion_ && MustFoldInSteps(fold, rules_.Suspends(fold))) return FoldInSteps(fold, steps);
  if (!rules_.Suspends(fold)) return Split(*before, true, steps);
  if (BinaryOperator::isAssignmentOp(fold.getOperator())) {
    planning_.diagnostics.Error(
        fold.getEllipsisLoc(),
        "a fold of assignments runs from right to left, so it cannot suspend; await into a local first");
    return;
  }
  if (before != nullptr) Split(*before, true, steps);

  if (!isAnd && fold.getOperator() != BO_LOr) {
    if (before != nullptr) Spill(*before, fold, steps);
    HoldEach(pattern, steps);
    if (after != nullptr) Split(*after, true, steps);
    return;
  }
  AssumeBuiltIn(fold);
  plan_.convertedOperands.push_back(planning_.RangeOf(pattern));
  if (before != nullptr) plan_.convertedOperands.push_back(planning_.RangeOf(*before));
  const Code start = before != nullptr ? planning_.Source(*before) : Word(isAnd ? "true" : "false");
  const EntityId flag = HoldFlag(start, planning_.RangeOf(fold).first, steps);
  const Code isUndecided = isAnd ? FieldOf(flag) : Code(Form::Not, FieldOf(flag));
  Expand(pattern, isUndecided, steps, [&](Steps& each) {
    Split(pattern, true, each);
    each.push_back(Step::Construct(flag, Construction::Assign, Code(Form::Truth, planning_.Source(pattern))));
  });
  if (after != nullptr && SplitsAsBranch(after, fold, true)) {
    const llvm::SaveAndRestore reserved(reserved_, std::optional(Reserve(steps)));
    Steps body;
    Split(*after, true, body);
    steps.push_back(Step::Block(std::move(body), Code(Form::If, isUndecided)));
  }
  const Code value = after != nullptr
                         ? Code(isAnd ? Form::And : Form::Or, FieldOf(flag), planning_.Source(*after))
                         : FieldOf(flag);
  planning_.Replace(planning_.RangeOf(fold), Code(Form::Truth, value));
}

}  // namespace mn::tool
