// The part of ExpressionPlanner that plans folds and pack expansions that suspend. Their pattern is planned
// once, as the body of a loop over the elements.
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"
#include "plan/passes/spill/expression_planner.hpp"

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
                               llvm::function_ref<void(Steps&)> planElement) {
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
  entity.expression = Code(Form::ExpansionTemporaries, packs);
  plan_.gates[gate].guards.push_back(storage);
}

void ExpressionPlanner::HoldEach(const Expr& pattern, Steps& steps) {
  Expand(pattern, Code(), steps, [&](Steps& each) {
    Split(pattern, true, each);
    KeepTemporary(pattern, {}, each, "value");
  });
}

void ExpressionPlanner::SplitFold(const CXXFoldExpr& fold, Steps& steps) {
  const Expr& pattern = *fold.getPattern();
  const Expr* init = fold.getInit();
  const Expr* before = fold.isLeftFold() ? init : nullptr;
  const Expr* after = fold.isLeftFold() ? nullptr : init;
  const bool isAnd = fold.getOperator() == BO_LAnd;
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
  if (after != nullptr && rules_.Suspends(*after)) {
    planning_.diagnostics.Error(after->getExprLoc(),
                                "the last operand of this fold cannot suspend; move it out of "
                                "the fold");
    return;
  }
  AssumeBuiltIn(fold);
  plan_.convertedOperands.push_back(planning_.RangeOf(pattern));
  if (before != nullptr) plan_.convertedOperands.push_back(planning_.RangeOf(*before));
  const Code start = before != nullptr ? planning_.Source(*before) : Word(isAnd ? "true" : "false");
  const EntityId flag = HoldFlag(start, planning_.RangeOf(fold).first, steps);
  Expand(pattern, isAnd ? FieldOf(flag) : Code(Form::Not, FieldOf(flag)), steps, [&](Steps& each) {
    Split(pattern, true, each);
    each.push_back(Step::Construct(flag, Construction::Assign, Code(Form::Truth, planning_.Source(pattern))));
  });
  const Code value = after != nullptr
                         ? Code(isAnd ? Form::And : Form::Or, FieldOf(flag), planning_.Source(*after))
                         : FieldOf(flag);
  planning_.Replace(planning_.RangeOf(fold), Code(Form::Truth, value));
}

}  // namespace mn::tool
