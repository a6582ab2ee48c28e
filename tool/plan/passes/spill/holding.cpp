// The part of ExpressionPlanner that puts values into storage.
#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/spill/expression_planner.hpp"
#include "plan/passes/spill/unresolved.hpp"

namespace mn::tool {
using namespace clang;

namespace {

constexpr llvm::StringRef kTemporaryReason = "a temporary that outlives a suspension";
constexpr llvm::StringRef kExtendedReason = "a temporary whose life a reference extends";

/// The object of a callee such as `object.Method`, which is not itself a value.
llvm::SmallVector<const Expr*, 4> ObjectsOfCallee(const Expr& operand, const Expr& parent) {
  const auto* call = dyn_cast<CallExpr>(&parent);
  const bool isCallee = call != nullptr && call->getCallee() == &operand;
  const Expr* inner = operand.IgnoreParens();
  const bool isMember = inner->hasPlaceholderType(BuiltinType::BoundMember) ||
                        (isCallee && inner->isTypeDependent() &&
                         (isa<CXXDependentScopeMemberExpr, UnresolvedMemberExpr, MemberExpr>(inner) ||
                          UsesMemberPointer(*inner)));
  return isMember || inner->refersToBitField() ? OperandsOf(*inner->IgnoreImpCasts())
                                               : llvm::SmallVector<const Expr*, 4>{&operand};
}

/// The operand of an implicit conversion that gives the same whenever it is done. Keeping that instead takes
/// less room, and lets the compiler still see how wide the value is.
const Expr* SourceOfRepeatableCast(const Expr& operand) {
  const auto* cast = dyn_cast<ImplicitCastExpr>(&operand);
  if (cast == nullptr) return nullptr;
  const Expr* source = cast->getSubExpr();
  const bool widens = cast->getCastKind() == CK_IntegralCast && source->getType()->isBuiltinType() &&
                      source->getSourceBitField() == nullptr;
  return widens || cast->getCastKind() == CK_ArrayToPointerDecay ? source : nullptr;
}

bool IsConstantValue(const Expr& operand, const ASTContext& context) {
  return !operand.isValueDependent() && operand.getType().isTriviallyCopyableType(context) &&
         operand.isEvaluatable(context);
}

}  // namespace

EntityId ExpressionPlanner::Hold(Holding holding, Steps& steps, std::optional<GateId> owner) {
  const EntityId id = planning_.AddEntity(Role::Generated, holding.label, holding.position);
  Entity& entity = planning_[id];
  entity.type = holding.type;
  entity.typeRule = holding.rule;
  entity.expression = holding.givenType.Empty() ? holding.source : holding.givenType;
  entity.reason = holding.reason.str();
  entity.isReference = !entity.type.isNull() && entity.type->isReferenceType();
  entity.destructs = entity.type.isNull() || NeedsDestruction(entity.type);

  if (!owner) owner = reserved_;
  const bool isBytes =
      !entity.destructs && (entity.isReference || entity.type.isTriviallyCopyableType(planning_.Ast()));
  entity.storage = holding.construction == Construction::Assign ? Storage::Plain
                   : owner && !isBytes                          ? Storage::MaybeSlot
                                                                : Storage::Slot;
  const bool parenthesise =
      holding.construction == Construction::Place && !holding.source.Empty() &&
      !(holding.source.Pieces().front().kind == Piece::Kind::Source &&
        planning_.tokens.Is(holding.source.Pieces().front().tokens.first, tok::l_brace));
  steps.push_back(Step::Construct(id, holding.construction,
                                  parenthesise ? Code(Form::Parenthesised, holding.source) : holding.source));
  if (expansion_) {
    entity.storage = Storage::PackMember;
    entity.owner = expansion_;
    planning_[*expansion_].members.push_back(id);
  } else if (owner) {
    scopes_.BeginUnder(*owner, id);
  } else {
    scopes_.Begin(id, steps);
  }
  return id;
}

ExpressionPlanner::Holding ExpressionPlanner::ObjectFrom(const Expr* init, QualType type, const Code& source,
                                                         TokenIndex position) {
  Holding holding{"temp", kTemporaryReason, type, TypeRule::Exact, Construction::Return,
                  source, position,         {}};
  if (type.isNull() || type->isDependentType()) {
    holding.type = QualType();
    return holding;
  }
  holding.rule = TypeRule::Unspellable;
  if (type->isArrayType()) holding.construction = Construction::PlaceArray;
  if (init == nullptr || type->isArrayType()) return holding;

  const Piece& first = source.Pieces().front();
  const bool braced =
      first.kind == Piece::Kind::Source && planning_.tokens.Is(first.tokens.first, tok::l_brace);
  const Expr* written = AsWritten(init);
  if (!braced && (planning_.Ast().hasSameUnqualifiedType(written->getType(), type) || type->isScalarType())) {
    holding.rule = written->isPRValue() ? TypeRule::Exact : TypeRule::Decayed;
  }
  if (braced || DirectInitIsSame(planning_.sema, type, *init)) holding.construction = Construction::Place;
  if (IsStandardClass(type, {"initializer_list"})) holding.construction = Construction::PlaceArray;
  return holding;
}

EntityId ExpressionPlanner::HoldExtended(GateId owner, QualType type, const Code& source, const Expr* init,
                                         TokenIndex position, Steps& steps) {
  Holding holding = ObjectFrom(init, type, source, position);
  holding.reason = kExtendedReason;
  return Hold(std::move(holding), steps, owner);
}

EntityId ExpressionPlanner::HoldExtendedAs(GateId owner, const Code& type, Construction construction,
                                           const Code& source, TokenIndex position, Steps& steps) {
  return Hold({"temp", kExtendedReason, {}, TypeRule::GivenAlias, construction, source, position, type},
              steps, owner);
}

void ExpressionPlanner::ExtendOwner(const Expr& whole, GateId owner, Steps& steps) {
  const TokenRange range = planning_.RangeOf(whole);
  plan_.extendedTemporaries.push_back(range);
  const EntityId id = HoldExtended(owner, {}, ResidueOf(whole), nullptr, range.last, steps);
  Settle(whole, Held(id));
}

EntityId ExpressionPlanner::AddScalar(llvm::StringRef label, QualType type, TokenIndex position) {
  const EntityId id = planning_.AddEntity(Role::Generated, label, position);
  planning_[id].type = type;
  planning_[id].typeRule = TypeRule::Decayed;
  planning_[id].storage = Storage::Plain;
  planning_[id].reason = kOperandReason.str();
  return id;
}

EntityId ExpressionPlanner::HoldFlag(const Code& value, TokenIndex position, Steps& steps) {
  const EntityId id = AddScalar("flag", planning_.Ast().BoolTy, position);
  steps.push_back(Step::Construct(id, Construction::Assign, Code(Form::Truth, value)));
  scopes_.Begin(id, steps);
  return id;
}

EntityId ExpressionPlanner::TypeOnly(QualType type, TokenIndex position) {
  const EntityId id = planning_.AddEntity(Role::TypeOnly, "target", position);
  planning_[id].type = type;
  planning_[id].typeRule = TypeRule::Unspellable;
  planning_[id].owner = expansion_;
  return id;
}

EntityId ExpressionPlanner::TypeOfExpression(const Expr& expression, llvm::StringRef label) {
  const EntityId id = TypeOnly(expression.getType(), planning_.RangeOf(expression).last);
  planning_[id].label = label.str();
  planning_[id].typeRule = TypeRule::Exact;
  planning_[id].expression = planning_.Source(expression);
  return id;
}

Code ExpressionPlanner::ResidueOf(const Expr& operand) const {
  const CXXOperatorCallExpr* arrow = AsArrowCall(&operand);
  if (arrow == nullptr || settledArrows_.contains(arrow)) return planning_.Source(operand);
  return Code(Form::ArrowCall, ResidueOf(*arrow->getArg(0)));
}

void ExpressionPlanner::Settle(const Expr& expression, const Code& code) {
  if (const Expr* arrow = AsArrowCall(&expression)) settledArrows_.insert(arrow);
  const TokenRange range = planning_.RangeOf(expression);
  planning_.Replace(range, code);
  settled_.insert({range.first, range.last});
  plan_.settledOperands.push_back(range);
}

bool ExpressionPlanner::IsSettled(const Expr& expression) const {
  if (const Expr* arrow = AsArrowCall(&expression)) return settledArrows_.contains(arrow);
  // A conversion that runs code has the same tokens as its operand, but is still to be done.
  const Expr* inner = expression.IgnoreParenImpCasts();
  if (const auto* bound = dyn_cast<CXXBindTemporaryExpr>(inner)) inner = bound->getSubExpr()->IgnoreParens();
  if (inner != AsWritten(inner) && !isa<MaterializeTemporaryExpr>(inner) &&
      AsTemporary(&expression) == nullptr) {
    return false;
  }
  // It may have been settled with any number of its parentheses.
  const TokenRange bare = planning_.RangeOf(*inner);
  for (TokenRange range = planning_.RangeOf(expression); range.Contains(bare);
       range = {range.first + 1, range.last - 1}) {
    if (settled_.contains({range.first, range.last})) return true;
  }
  return false;
}

void ExpressionPlanner::KeepTemporary(const Expr& operand, const TemporaryRules::Temporary& temporary,
                                      Steps& steps, llvm::StringRef label) {
  if (temporary.backsList) return KeepArrayBehind(cast<InitListExpr>(operand), temporary, steps);
  if (!temporary.target.isNull()) return SpillConverted(operand, temporary.target, steps);
  const TokenRange range = planning_.RangeOf(operand);
  const auto* materialised = dyn_cast<MaterializeTemporaryExpr>(&operand);
  const Expr* init = temporary.isHiddenConversion ? nullptr
                     : materialised               ? materialised->getSubExpr()
                                                  : &operand;
  const Expr* list = ListOfArray(operand);
  const Code source = ResidueOf(list != nullptr ? *list : operand);
  EntityId id = 0;
  if (IsExtended(operand) && extendedOwner_) {
    id = HoldExtended(*extendedOwner_, temporary.type, source, init, range.last, steps);
    plan_.extendedTemporaries.push_back(range);
  } else {
    Holding holding = ObjectFrom(init, temporary.type, source, range.last);
    holding.label = label;
    id = Hold(std::move(holding), steps);
    if (materialised != nullptr || temporary.isHiddenConversion) {
      plan_.convertedTemporaries.push_back({range, temporary.type});
    } else {
      plan_.heldTemporaries.push_back(range);
    }
  }
  Settle(operand, Held(id));
}

void ExpressionPlanner::SpillAddress(const Expr& operand, llvm::StringRef label, Steps& steps,
                                     TypeRule rule) {
  const TokenRange range = planning_.RangeOf(operand);
  Holding holding{
      label, kOperandReason, {}, TypeRule::Exact, Construction::Return, ResidueOf(operand), range.last, {}};
  holding.rule = rule;
  if (rule == TypeRule::Exact && !operand.isTypeDependent()) {
    holding.type = planning_.Ast().getReferenceQualifiedType(operand.IgnoreImpCasts());
    holding.construction = Construction::Bind;
  }
  plan_.heldTemporaries.push_back(range);
  Settle(operand, Held(Hold(std::move(holding), steps)));
}

void ExpressionPlanner::SpillValue(const Expr& operand, const Expr& parent, Steps& steps) {
  const TokenRange range = planning_.RangeOf(operand);
  const QualType type = operand.getType().getUnqualifiedType();
  Holding holding = ObjectFrom(&operand, type, ResidueOf(operand), range.last);
  holding.label = "value";
  holding.reason = kOperandReason;

  if (type->isScalarType() && !expansion_) {
    holding.construction = Construction::Assign;
    const Piece value = FieldOf(Hold(std::move(holding), steps));
    // A call could pick another overload for an lvalue.
    return Settle(operand, ShapeOfCall(parent) ? Code(Form::Moved, value) : Code(value));
  }
  if (!CanBeMovedInto(type, parent)) {
    planning_.diagnostics.Error(operand.getExprLoc(),
                                "this %0 is built in place, but what it is part of cannot "
                                "exist until after a suspension; await into a local first")
        << type << operand.getSourceRange();
  }
  Settle(operand, Held(Hold(std::move(holding), steps)));
}

//     [x, y = co_await Ask()]      [x = value.Forward(), y = result]
void ExpressionPlanner::SpillCaptures(const Expr& init, const LambdaExpr& lambda, Steps& steps) {
  for (const LambdaCapture* capture : CopiesJustBefore(init, lambda)) {
    if (!CanBecomeInitCapture(*capture, lambda)) continue;
    const std::optional<EntityId> original = planning_.Find(capture->getCapturedVar());
    if (!original || planning_[*original].role == Role::Constant) continue;
    const TokenIndex token = planning_.tokens.IndexOf(capture->getLocation());
    const Code name(planning_.Source({token, token}));
    const EntityId copy =
        Hold({"value", kOperandReason, {}, TypeRule::Decayed, Construction::Place, name, token, {}}, steps);
    planning_.Replace({token, token}, Code(Form::Assigned, name, Held(copy)));
  }
}

// A member that the braces leave out is made with them, so then the whole is held.
void ExpressionPlanner::SpillList(const Expr& list, const Expr& parent, Steps& steps) {
  const auto* braces = dyn_cast<InitListExpr>(&list);
  const QualType type = IsUnresolved(list) ? rules_.TargetOf(list) : list.getType();
  const TokenRange range = planning_.RangeOf(list);
  const bool isWhole =
      braces != nullptr && braces->isExplicit() && planning_.tokens.Is(range.first, tok::l_brace) &&
      !type.isNull() && type->isRecordType() &&
      (IsUnresolved(list) ? MayLeaveOutWork(*braces, type) : OmittedWorkIn(list, parent) != nullptr) &&
      CanBeMovedInto(type, parent) && !InitialisersMayKeepThis(type);
  if (!isWhole) {
    for (const Expr* element : OperandsOf(list)) Spill(*element, list, steps);
    return;
  }
  Holding holding = ObjectFrom(nullptr, type.getUnqualifiedType(), ResidueOf(list), range.last);
  holding.label = "value";
  holding.reason = kOperandReason;
  holding.construction = Construction::Place;
  plan_.wholeLists.push_back(range);
  plan_.convertedOperands.push_back(range);
  if (IsUnresolved(list)) plan_.assumedTargets.push_back({range, type});
  Settle(list, Held(Hold(std::move(holding), steps)));
}

void ExpressionPlanner::Spill(const Expr& operand, const Expr& parent, Steps& steps) {
  if (!IsWritten(operand)) return;
  if (const auto objects = ObjectsOfCallee(operand, parent);
      objects.size() != 1 || objects.front() != &operand) {
    const auto* member = dyn_cast<CXXDependentScopeMemberExpr>(operand.IgnoreParens());
    for (const Expr* object : objects) {
      member != nullptr && member->isArrow() ? SpillArrow(*object, steps) : Spill(*object, operand, steps);
      // An object's conversions are known even where the call is not.
      if (!object->isTypeDependent()) plan_.convertedOperands.push_back(planning_.RangeOf(*object));
    }
    return;
  }
  if (operand.hasPlaceholderType(BuiltinType::Overload)) return;
  if (const QualType target = rules_.TargetOf(operand);
      isa<InitListExpr, CallExpr, BinaryOperator>(parent) && IsUnresolved(parent) && !target.isNull() &&
      ConvertsByCode(operand, target) && CanBeMovedInto(target, parent)) {
    return SpillConverted(operand, target, steps);
  }
  if (IsSettled(operand)) return;
  const Expr* inner = operand.IgnoreParenImpCasts();

  if (const auto* expansion = dyn_cast<PackExpansionExpr>(inner)) {
    if (!IsStableName(expansion->getPattern()) && !IsSettled(*expansion->getPattern()))
      HoldEach(*expansion->getPattern(), steps);
  } else if (isa<InitListExpr, DesignatedInitExpr, CXXStdInitializerListExpr>(inner) &&
             !isa<MaterializeTemporaryExpr>(operand)) {
    SpillList(isa<CXXStdInitializerListExpr>(inner) ? *OperandsOf(*inner).front()->IgnoreImplicit() : *inner,
              parent, steps);
  } else if (operand.isTypeDependent() || (IsUnresolved(parent) && operand.isGLValue())) {
    SpillInTemplate(operand, parent, steps);
  } else if (const MaterializeTemporaryExpr* temporary = AsTemporary(&operand)) {
    KeepTemporary(*temporary, {temporary->getType().getUnqualifiedType()}, steps);
  } else if (IsStableName(&operand)) {
    return;
  } else if (operand.isGLValue()) {
    SpillAddress(operand, "operand", steps);
  } else if (const Expr* source = SourceOfRepeatableCast(operand)) {
    Spill(*source, parent, steps);
  } else if (rules_.Suspends(operand) || !IsConstantValue(operand, planning_.Ast())) {
    SpillValue(operand, parent, steps);
  } else {
    plan_.settledOperands.push_back(planning_.RangeOf(operand));
  }
}

}  // namespace mn::tool
