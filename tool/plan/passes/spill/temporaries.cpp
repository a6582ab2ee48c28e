#include "plan/passes/spill/temporaries.hpp"

#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "clang/Sema/Sema.h"
#include "plan/passes/spill/likely_operators.hpp"
#include "plan/passes/spill/unresolved.hpp"

namespace mn::tool {
using namespace clang;

namespace {

bool IsClassValue(const Expr& expression) {
  return !expression.isTypeDependent() && expression.isPRValue() && expression.getType()->isRecordType();
}

}  // namespace

TemporaryRules::TemporaryRules(Planning& planning) : planning_(planning) {
  const QualType element = planning[planning.plan.element].type;
  yieldsNumbers_ =
      planning.plan.kind != GeneratorKind::Routine && IsPlainScalar(element) && !element->isPointerType();
}

bool TemporaryRules::BindsDirectly(QualType target, const Expr& source) const {
  if (!source.isGLValue()) return false;
  const QualType from = source.getType();
  return planning_.Ast().hasSameUnqualifiedType(target, from) ||
         planning_.sema.IsDerivedFrom(source.getBeginLoc(), from, target);
}

std::optional<TemporaryRules::Temporary> TemporaryRules::KeptInTemplate(const Expr& operand,
                                                                        const Expr& parent) const {
  const QualType target = TargetOf(operand);
  if (const auto* choice = dyn_cast<ConditionalOperator>(&parent); choice && choice->getCond() != &operand) {
    // A branch may be the result itself, which keeping it would move.
    const bool mayConvert = IsClassValue(operand) && HasConversions(operand.getType()) &&
                            CanBeMovedInto(operand.getType(), parent);
    return mayConvert ? std::optional(Temporary{operand.getType()}) : std::nullopt;
  }
  if (isa<ParenExpr, ParenListExpr, LambdaExpr>(parent)) return std::nullopt;
  // An element is built in place, unless it is only converted.
  if (isa<InitListExpr>(parent)) {
    const bool isConverted = !target.isNull() && target->isScalarType() && IsClassValue(operand);
    return isConverted ? std::optional(Temporary{operand.getType()}) : std::nullopt;
  }
  // `T(MakeT())` makes one object, not two.
  if (isa<ExplicitCastExpr, CXXUnresolvedConstructExpr>(parent) && parent.isPRValue() &&
      operand.isPRValue() && planning_.Ast().hasSameUnqualifiedType(parent.getType(), operand.getType())) {
    return std::nullopt;
  }
  if (operand.isPRValue() && IsPlainScalar(operand.getType()) && MayBeHandedBack(operand, parent))
    return Temporary{operand.getType()};
  if (const QualType element = ElementOfArrayBehind(operand, target); !element.isNull())
    return Temporary{element, true, target, true};
  const QualType parameter = ParameterFor(operand, parent);
  if (!parameter.isNull() && !parameter->isReferenceType() && !CanHoldAddress(parameter)) {
    const bool isConverted = parameter->isScalarType() && IsClassValue(operand);
    return isConverted ? std::optional(Temporary{operand.getType()}) : std::nullopt;
  }

  if (operand.isTypeDependent()) {
    if (!parameter.isNull() && MayBindConversion(parameter)) return Temporary{{}, true, parameter};
    const bool isRead = IsInfix(parent) || isa<ExplicitCastExpr, ConditionalOperator>(parent);
    if (yieldsNumbers_ && isRead && !LooksLikeClass(operand)) return std::nullopt;
    return IsComputed(operand) ? std::optional(Temporary{}) : std::nullopt;
  }
  if (!parameter.isNull() && parameter->isReferenceType()) {
    const QualType referent = parameter.getNonReferenceType();
    if (!referent->isDependentType() && !BindsDirectly(referent, operand)) {
      const bool converts = !planning_.Ast().hasSameUnqualifiedType(referent, operand.getType());
      return Temporary{referent.getUnqualifiedType(), converts, converts ? parameter : QualType()};
    }
    if (operand.isPRValue() && operand.getType()->isScalarType()) return Temporary{operand.getType()};
  }
  return IsClassValue(operand) ? std::optional(Temporary{operand.getType()}) : std::nullopt;
}

std::optional<TemporaryRules::Temporary> TemporaryRules::Kept(const Expr& operand, const Expr& parent) const {
  if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&operand)) {
    if (!IsExtended(operand) && !planning_.escapes.MustKeep(*temporary) && !pointedInto_.contains(temporary))
      return std::nullopt;
    // The const that binding a reference adds would only turn a move into a copy.
    const QualType written = AsWritten(temporary)->getType();
    const bool same = planning_.Ast().hasSameUnqualifiedType(written, temporary->getType());
    if (temporary->getType()->isArrayType()) return Temporary{temporary->getType()};
    return Temporary{same && !written->isScalarType() ? written : temporary->getType().getUnqualifiedType()};
  }
  if (!IsUnresolved(parent) || IsSuspension(&parent) ||
      isa<PackExpansionExpr, ParenListExpr, CXXDefaultArgExpr>(operand) ||
      isa<PackExpansionExpr, CXXFoldExpr>(parent)) {
    return std::nullopt;
  }
  return KeptInTemplate(operand, parent);
}

std::optional<TemporaryRules::Temporary> TemporaryRules::KeptByYield(const Expr& operand) const {
  const QualType element = planning_[planning_.plan.element].type;
  const QualType target = element.getNonReferenceType();
  if (isa<InitListExpr>(operand) && !element->isReferenceType()) return std::nullopt;
  if (operand.isTypeDependent()) {
    return !yieldsNumbers_ && IsComputed(operand) ? std::optional(Temporary{}) : std::nullopt;
  }
  const bool same = planning_.Ast().hasSameUnqualifiedType(target, operand.getType());
  if (element->isReferenceType() && !target->isDependentType()) {
    if (BindsDirectly(target, operand)) return std::nullopt;
    const bool derived = planning_.sema.IsDerivedFrom(operand.getBeginLoc(), operand.getType(), target);
    return same || derived ? Temporary{operand.getType()} : Temporary{target.getUnqualifiedType(), true};
  }
  const bool kept = element->isReferenceType() ? operand.isPRValue() : IsClassValue(operand) && !same;
  return kept && !isa<InitListExpr>(operand) ? std::optional(Temporary{operand.getType()}) : std::nullopt;
}

llvm::SmallVector<const Expr*, 4> TemporaryRules::OperandsAndDefaultsOf(const Expr& expression) const {
  llvm::SmallVector<const Expr*, 4> operands = OperandsOf(expression);
  const llvm::ArrayRef<ParmVarDecl*> defaulted = LikelyDefaultsOf(expression);
  const auto isKept = [this](const ParmVarDecl* parameter) {
    const MaterializeTemporaryExpr* temporary = AsTemporary(parameter->getDefaultArg());
    return temporary != nullptr && planning_.escapes.MustKeep(*temporary);
  };
  if (llvm::none_of(defaulted, isKept)) return operands;
  for (ParmVarDecl* parameter : defaulted) {
    operands.push_back(CXXDefaultArgExpr::Create(planning_.Ast(), expression.getBeginLoc(), parameter,
                                                 nullptr, parameter->getDeclContext()));
  }
  return operands;
}

TemporaryRules::Contents TemporaryRules::ContentsOf(const Expr& expression) {
  if (const auto known = contents_.find(&expression); known != contents_.end()) return known->second;
  Contents contents;
  contents.suspends = IsSuspension(&expression) ||
                      (isa<StmtExpr>(expression) && planning_.index.Suspends(planning_.RangeOf(expression)));
  llvm::SmallVector<const Expr*, 4> operands = OperandsAndDefaultsOf(expression);
  if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) operands = {defaulted->getExpr()};
  for (const Expr* operand : operands) {
    parents_[operand] = &expression;
    const Contents inner = ContentsOf(*operand);
    contents.suspends |= inner.suspends;
    contents.extends |= inner.extends || IsExtended(*operand);
    contents.keeps |= inner.keeps || Kept(*operand, expression).has_value();
  }
  if (const Expr* discarded = DiscardedBy(expression)) contents.keeps |= LeavesTemporary(*discarded);
  // The elements of an expansion get storage only by a loop, which is worth it for the arguments of a wait.
  if (isa<PackExpansionExpr, CXXFoldExpr>(expression) && !contents.suspends) {
    const auto* expansion = dyn_cast<PackExpansionExpr>(&expression);
    const auto* fold = dyn_cast<CXXFoldExpr>(&expression);
    contents = {};
    if (fold == nullptr) {
      contents.keeps = planning_.plan.kind == GeneratorKind::Routine && HasComputedElements(*expansion);
    } else if (fold->isLeftFold() && fold->getInit() != nullptr &&
               !BinaryOperator::isAssignmentOp(fold->getOperator())) {
      contents.keeps = ContentsOf(*fold->getInit()).keeps || MustFoldInSteps(*fold, false);
    }
  }
  return contents_[&expression] = contents;
}

void TemporaryRules::Forget(const Expr& expression) {
  ForEachEvaluated(expression, [this](const Expr& part) { contents_.erase(&part); });
}

void TemporaryRules::NoteTarget(const Expr& init, QualType target) {
  if (!isa<InitListExpr>(init.IgnoreImplicit())) return;
  targets_[init.IgnoreImplicit()] = target;
  Forget(init);
}

QualType TemporaryRules::TargetOf(const Expr& operand) const {
  const Expr* parent = parents_.lookup(&operand);
  if (targets_.contains(&operand) || parent == nullptr) return targets_.lookup(&operand);
  const auto* list = dyn_cast<InitListExpr>(parent);
  return list != nullptr ? TargetInList(operand, *list, TargetOf(*list)) : TargetOfOperand(operand, *parent);
}

bool TemporaryRules::CopiesScalars(const Expr& list) const {
  const Expr* parent = parents_.lookup(&list);
  return isa<InitListExpr>(list) && (CopiesElements(TargetOf(list)) || (parent && CopiesScalars(*parent)));
}

void TemporaryRules::KeepWhatItPointsInto(const Expr& operand) {
  const unsigned known = pointedInto_.size();
  planning_.escapeAnalysis.FindTemporariesBehind(operand, planning_.Function(), pointedInto_);
  if (pointedInto_.size() != known) Forget(operand);
}

bool TemporaryRules::Suspends(const Expr& expression) { return ContentsOf(expression).suspends; }

bool TemporaryRules::NeedsSplitting(const Expr& expression, bool keep) {
  const Contents contents = ContentsOf(expression);
  return contents.suspends || contents.extends || (keep && contents.keeps);
}

}  // namespace mn::tool
