// The part of DeclarationPlanner that keeps the temporaries whose life a variable extends, where the syntax
// tree does not show them: in a template, or in an initialiser that the compiler supplies.
#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/spill/declaration_planner.hpp"
#include "plan/passes/spill/unresolved.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The one expression that a reference is bound to, inside any brackets; null if there is not just one.
const Expr* SoleOperandOf(const Expr& init) {
  if (!isa<InitListExpr, ParenListExpr>(init.IgnoreImplicit())) return &init;
  const llvm::SmallVector<const Expr*, 4> operands = OperandsOf(*init.IgnoreImplicit());
  const bool isSole =
      operands.size() == 1 && !isa<PackExpansionExpr, InitListExpr, DesignatedInitExpr>(operands.front());
  return isSole ? operands.front() : nullptr;
}

/// `Make()` in `Make().part.part`, if it may be a temporary.
const Expr* OwnerOfPart(const Expr* init) {
  const Expr* owner = nullptr;
  while (init != nullptr) {
    init = init->IgnoreParenImpCasts();
    const auto* dependent = dyn_cast<CXXDependentScopeMemberExpr>(init);
    const auto* member = dyn_cast<MemberExpr>(init);
    init = dependent && !dependent->isArrow() && !dependent->isImplicitAccess() ? dependent->getBase()
           : member && !member->isArrow()                                       ? member->getBase()
                                                                                : nullptr;
    if (init != nullptr) owner = init->IgnoreParenImpCasts();
  }
  if (owner == nullptr) return nullptr;
  return (owner->isTypeDependent() ? IsComputed(*owner) : owner->isPRValue()) ? owner : nullptr;
}

}  // namespace

bool DeclarationPlanner::IsUnresolved(const Entity& entity, const Initialiser& init) {
  return entity.type.isNull() || entity.type->isDependentType() ||
         (init.resolved != nullptr ? init.resolved->isTypeDependent() : !init.madeUp.Empty());
}

bool DeclarationPlanner::IsUnresolvedList(const Entity& entity, const Initialiser& init) {
  if (init.resolved == nullptr || !isa<InitListExpr>(init.resolved->IgnoreImplicit())) return false;
  if (!init.resolved->getType()->isVoidType() && !init.resolved->isTypeDependent()) return false;
  const VarDecl* variable = entity.Variable();
  return variable == nullptr || IsStandardClass(entity.type.getNonReferenceType(), {"initializer_list"}) ||
         (variable->getType()->getContainedAutoType() != nullptr && !variable->isDirectInit());
}

bool DeclarationPlanner::MayConvert(const Entity& reference, const Initialiser& init) const {
  if (reference.Variable() == nullptr || TypeIsDeduced(*reference.Variable())) return false;
  const Expr* source = init.tokens.Empty() ? nullptr : SoleOperandOf(*init.resolved);
  return source == nullptr ||
         !planning_.Ast().hasSameUnqualifiedType(source->getType(), reference.type.getNonReferenceType());
}

bool DeclarationPlanner::ExtendsTemporaries(const Entity& entity, const Initialiser& init) {
  if (IsUnresolvedList(entity, init)) return true;
  if (IsUnresolved(entity, init) && entity.isReference) {
    if (entity.type->isLValueReferenceType() && !entity.type->getPointeeType().isConstQualified())
      return false;
    const Expr* source = init.tokens.Empty() ? nullptr : SoleOperandOf(*init.resolved);
    return source == nullptr || !IsStableName(source) || MayConvert(entity, init);
  }
  if (init.resolved == nullptr) return false;
  if (IsUnresolvedRange(entity)) {
    return ExtendsAllInRanges() ? expressions_.Rules().NeedsSplitting(*init.resolved, true)
                                : OwnerOfPart(init.resolved) != nullptr;
  }
  bool extends = false;
  ForEachEvaluated(*init.resolved, [&](const Expr& part) { extends |= IsExtended(part); });
  return extends;
}

bool DeclarationPlanner::ExtendsAllInRanges() const { return planning_.Ast().getLangOpts().CPlusPlus23; }

//     auto list = {a, b};          ::new (temp.Raw()) Array<temp_type>{{a, b}};
//                                  ListOver(*temp)
Code DeclarationPlanner::ExtendList(EntityId id, const Initialiser& init, GateId owner, Steps& steps) {
  const Entity& entity = planning_[id];
  const bool isDeduced = entity.Variable() == nullptr || TypeIsDeduced(*entity.Variable());
  const auto hold = [&](const Code& type, const Code& source) {
    return expressions_.HoldExtendedAs(owner, type, Construction::PlaceArray, source, entity.position, steps);
  };
  plan_.extendedConversions.push_back(init.tokens);
  const Code tag = isDeduced ? Code(Form::DeducedArrayTag, CodeOf(init))
                             : Code(Form::ArrayTagForList, TypeOf(id), CodeOf(init));
  const EntityId array = hold(Code(Form::Tagged, Code(Form::Decltype, tag)), CodeOf(init));
  const Code list(Form::ListOver, Code(Form::Content, FieldOf(array)));
  return entity.isReference ? Held(hold(Code(Form::Decltype, list), list)) : list;
}

//     const T& item = source;      temp.Construct([&]() -> BoundBy<const T&, decltype((source))> { ... });
//                                  temp.Forward()
Code DeclarationPlanner::ExtendReferent(EntityId id, const Initialiser& init, GateId owner, Steps& steps) {
  const Entity& entity = planning_[id];
  const TokenRange tokens = init.tokens.Empty() ? entity.scope : init.tokens;
  const Expr* operand = init.tokens.Empty() ? nullptr : SoleOperandOf(*init.resolved);
  const Code source = operand != nullptr ? planning_.Source(*operand) : CodeOf(init);
  if (!MayConvert(entity, init)) {
    plan_.extendedTemporaries.push_back(tokens);
    return Held(expressions_.HoldExtended(owner, {}, source, nullptr, entity.position, steps));
  }
  plan_.extendedConversions.push_back(tokens);
  const bool isAlwaysTemporary = operand == nullptr && !init.tokens.Empty();
  const Code type = isAlwaysTemporary ? Code(Form::RemoveReference, TypeOf(id))
                                      : Code(Form::BoundBy, TypeOf(id), Code(Form::ExactType, source));
  return Held(
      expressions_.HoldExtendedAs(owner, type, Construction::Return, CodeOf(init), entity.position, steps));
}

Code DeclarationPlanner::ExtendUnseen(EntityId id, const Initialiser& init, GateId owner, Steps& steps) {
  const Entity& entity = planning_[id];
  if (IsUnresolvedList(entity, init)) return ExtendList(id, init, owner, steps);
  if (!IsUnresolved(entity, init)) {
    const MaterializeTemporaryExpr* temporary = init.tokens.Empty() ? AsTemporary(init.resolved) : nullptr;
    if (temporary == nullptr) return CodeOf(init);
    return Held(expressions_.HoldExtended(owner, temporary->getType().getUnqualifiedType(), CodeOf(init),
                                          temporary->getSubExpr(), entity.position, steps));
  }
  if (!entity.isReference && (!IsUnresolvedRange(entity) || ExtendsAllInRanges())) return CodeOf(init);

  const Expr* whole = init.tokens.Empty() ? nullptr : OwnerOfPart(SoleOperandOf(*init.resolved));
  if (whole != nullptr) expressions_.ExtendOwner(*whole, owner, steps);
  if (whole != nullptr && !MayConvert(entity, init)) return CodeOf(init);
  return ExtendReferent(id, init, owner, steps);
}

}  // namespace mn::tool
