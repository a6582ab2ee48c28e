#include "copying/address_flow.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang_compat.hpp"
#include "copying/flow_walker.hpp"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using namespace clang;

namespace flow {

FlowWalker::FlowWalker(const FunctionDecl& function, TypeJudge& judge, EscapeAnalysis& escapes,
                       SelfLinks& selfLinks)
    : function_(function),
      context_(function.getASTContext()),
      judge_(judge),
      escapes_(escapes),
      selfLinks_(selfLinks) {
  NodeFor(this, {FlowNode::Kind::Unbuilt, context_.VoidPtrTy});
  Hold(NodeFor(this, {FlowNode::Kind::Outside, context_.VoidPtrTy}), {kOutside});
}

AddressFlow FlowWalker::Walk() {
  for (const ParmVarDecl* parameter : function_.parameters()) {
    const unsigned node = NodeOf(*parameter);
    if (CanPoint(parameter->getType())) Hold(node, {{TargetOf(parameter, parameter->getType())}});
  }
  do {
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&function_)) {
      for (const CXXCtorInitializer* init : constructor->inits()) {
        const unsigned self = TargetOf(nullptr, constructor->getThisType());
        Store({{self}}, Rebased(EvaluateFull(init->getInit()), kUnbuilt, self));
      }
    }
    const Stmt* const coroutine = CoroutineBodyOf(function_);
    WalkStatement(coroutine != nullptr ? coroutine : function_.getBody());
  } while (std::exchange(hasGrown_, false));
  return std::move(flow_);
}

bool FlowWalker::CanPoint(QualType type) {
  const TypeSet& targets = judge_.TargetsOf(type);
  return !targets.Empty() || IsSmartPointer(type);
}

unsigned FlowWalker::NodeFor(const void* key, FlowNode node) {
  const auto [known, isNew] = indices_.try_emplace({key, static_cast<int>(node.kind)}, flow_.nodes.size());
  if (!isNew) return known->second;
  const unsigned index = known->second;
  flow_.nodes.push_back(node);
  FlowAddresses links;
  // Whatever built it, in a container or out of sight, may have made it point into itself.
  if (node.kind == FlowNode::Kind::Variable || node.kind == FlowNode::Kind::Temporary)
    Derive({{index}}, node.type, judge_.InnerTargetsOf(node.type), links);
  flow_.held.push_back(!links.empty() && judge_.Hides(node.type) ? Hidden(std::move(links)) : links);
  return index;
}

unsigned FlowWalker::NodeOf(const VarDecl& variable) {
  return NodeFor(&variable, {FlowNode::Kind::Variable, variable.getType(), &variable});
}

unsigned FlowWalker::TargetOf(const ValueDecl* parameter, QualType type) {
  const unsigned node = NodeFor(parameter, {FlowNode::Kind::Target, type, parameter});
  Hold(node, {{node, Depth::Beyond}});
  return node;
}

void FlowWalker::Hold(unsigned node, const FlowAddresses& addresses) {
  hasGrown_ |= Merge(flow_.held[node], addresses);
}

void FlowWalker::Store(const FlowAddresses& places, const FlowAddresses& value, bool mayBeInteger) {
  for (const FlowAddress& place : places) {
    const FlowNode& node = flow_.nodes[place.node];
    const FlowAddresses stored = place.depth >= Depth::SealedBuffer ? Hidden(value) : value;
    if (node.kind != FlowNode::Kind::Target) {
      if (place.node != kOutside.node && node.kind != FlowNode::Kind::Child)
        Hold(place.node, mayBeInteger || CanPoint(node.type) ? stored : InNumbers(stored));
    } else if (node.variable == nullptr && place.depth != Depth::Beyond) {
      // What is stored through a parameter is its owner's to find, and a method's caller asks for these.
      for (const FlowAddress& address : stored) {
        if (address.node != place.node || address.depth == Depth::Beyond) continue;
        Merge(ownLinks_, {{kUnbuilt, address.depth, address.cover}});
      }
    }
  }
}

FlowAddresses FlowWalker::Load(const FlowAddresses& places, QualType type) {
  FlowAddresses value;
  for (const FlowAddress& place : places) {
    const FlowNode& node = flow_.nodes[place.node];
    if (node.kind == FlowNode::Kind::Child) continue;
    if (CanPoint(type)) {
      Merge(value, flow_.held[place.node]);
    } else if (FitsNumber(type) || !node.type->isRecordType()) {
      Merge(value, InNumbers(flow_.held[place.node]));
    }
  }
  const bool isInSight =
      CanPoint(type) && !type->isDependentType() && !judge_.Hides(type) && !judge_.HoldsFrame(type);
  if (!isInSight) return value;
  const FlowAddresses numbers = type->isRecordType() ? InNumbers(value) : FlowAddresses();
  value = Uncovered(std::move(value));
  Merge(value, numbers);
  return value;
}

void FlowWalker::WalkStatement(const Stmt* statement) {
  if (statement == nullptr) return;
  if (const auto* expression = dyn_cast<Expr>(statement)) {
    EvaluateFull(expression);
  } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
    for (const Decl* declaration : declarations->decls()) {
      if (const auto* variable = dyn_cast<VarDecl>(declaration)) WalkVariable(*variable);
    }
  } else if (const auto* end = dyn_cast<CoreturnStmt>(statement)) {
    EvaluateFull(OperandOf(*end));
  } else {
    const auto* loop = dyn_cast<CXXForRangeStmt>(statement);
    if (loop != nullptr) NoteLoopVariables(*loop);
    for (const Stmt* child : ChildrenOf(*statement)) WalkStatement(child);
    if (loop != nullptr && loop->getBeginStmt() == nullptr) WalkUnresolvedLoop(*loop);
  }
}

void FlowWalker::NoteLoopVariables(const CXXForRangeStmt& loop) {
  for (const DeclStmt* hidden : {loop.getRangeStmt(), loop.getBeginStmt(), loop.getEndStmt()}) {
    const auto* variable = hidden != nullptr ? cast<VarDecl>(hidden->getSingleDecl()) : nullptr;
    if (variable != nullptr)
      NodeFor(variable, {FlowNode::Kind::Variable, variable->getType(), nullptr, &loop});
  }
}

void FlowWalker::WalkVariable(const VarDecl& variable) {
  if (!variable.hasLocalStorage()) return;
  const unsigned node = NodeOf(variable);
  const Expr* const init = variable.getInit();
  const FlowAddresses value = Rebased(EvaluateFull(init), kUnbuilt, node);
  if (init == nullptr ||
      (!variable.getType()->isDependentType() && !init->isTypeDependent() && !init->getType().isNull())) {
    Hold(node, value);
  } else {
    const QualType type = variable.getType();
    Hold(node, CanPoint(type) ? Reach(value) : InNumbers(value));
    // The text does not show the temporary that it may be bound to.
    if (!type->isDependentType() &&
        (type->isReferenceType() || IsStandardClass(type, {"initializer_list"}))) {
      const QualType bound =
          type->isReferenceType() ? type.getNonReferenceType() : TypeArgumentsOf(type).front();
      const unsigned temporary = NodeFor(&variable, {FlowNode::Kind::Temporary, bound, &variable});
      Hold(temporary, CanPoint(bound) ? Reach(value) : InNumbers(value));
      Hold(node, {{temporary}});
    }
  }
  const auto* decomposition = dyn_cast<DecompositionDecl>(&variable);
  if (decomposition == nullptr) return;
  for (const BindingDecl* binding : decomposition->bindings()) {
    const VarDecl* holder = binding->getHoldingVar();
    if (holder == nullptr) continue;
    NodeFor(holder, {FlowNode::Kind::Variable, holder->getType(), &variable});
    WalkVariable(*holder);
  }
}

FlowAddresses FlowWalker::EvaluateFull(const Expr* expression) {
  if (expression == nullptr) return {};
  const llvm::SaveAndRestore full(full_, NoteKeptOperands(*expression) ? expression : nullptr);
  return Evaluate(expression);
}

bool FlowWalker::NoteKeptOperands(const Expr& expression) {
  bool suspends = false;
  const auto operands = OperandsOf(expression);
  for (const Expr* operand : llvm::reverse(operands)) {
    const auto* callee = dyn_cast<MemberExpr>(operand->IgnoreParens());
    const bool isMethod = callee != nullptr && isa<CXXMethodDecl>(callee->getMemberDecl());
    if (suspends) kept_.insert(isMethod ? callee->getBase() : operand);
    suspends |= NoteKeptOperands(*operand);
  }
  return suspends || IsSuspension(&expression);
}

void FlowWalker::Keep(const Expr& operand, QualType type, const FlowAddresses& value) {
  Hold(NodeFor(&operand, {FlowNode::Kind::Operand, type, nullptr, full_}), value);
}

FlowAddresses FlowWalker::Evaluate(const Expr* expression) {
  if (expression == nullptr) return {};
  if (expression->getType().isNull()) return EvaluateUnresolved(*expression);
  FlowAddresses result = EvaluateKind(*expression);
  if (full_ != nullptr && kept_.contains(expression)) {
    Keep(*expression, expression->isGLValue() ? context_.VoidPtrTy : expression->getType(), result);
  }
  return result;
}

FlowAddresses FlowWalker::EvaluateKind(const Expr& expression) {
  if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) return EvaluateName(*name->getDecl());
  if (isa<CXXThisExpr>(expression))
    return {{isInMemberInit_ ? kUnbuilt : TargetOf(nullptr, expression.getType())}};
  if (const auto* member = dyn_cast<CXXDefaultInitExpr>(&expression)) {
    const llvm::SaveAndRestore inMemberInit(isInMemberInit_, true);
    return Evaluate(member->getExpr());
  }
  if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression))
    return EvaluateTemporary(*temporary);
  if (IsSuspension(&expression)) return EvaluateSuspension(expression);
  if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) return EvaluateLambda(*lambda);
  if (IsUnresolved(expression) && !isa<ParenExpr, StmtExpr>(expression))
    return EvaluateUnresolved(expression);
  if (const auto* member = dyn_cast<MemberExpr>(&expression)) return EvaluateMember(*member);
  if (const auto* cast = dyn_cast<CastExpr>(&expression)) return EvaluateCast(*cast);
  if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) return EvaluateBinary(*binary);
  if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) return Evaluate(defaulted->getExpr());
  if (const auto* opaque = dyn_cast<OpaqueValueExpr>(&expression)) return Evaluate(opaque->getSourceExpr());
  if (const auto* block = dyn_cast<StmtExpr>(&expression)) {
    WalkStatement(block->getSubStmt());
    return Evaluate(dyn_cast_or_null<Expr>(block->getSubStmt()->body_back()));
  }
  if (const std::optional<CallShape> call = ShapeOfCall(expression); call && !expression.isTypeDependent()) {
    return EvaluateCall(expression, *call);
  }

  FlowAddresses result;
  for (const Expr* operand : OperandsOf(expression)) Merge(result, Evaluate(operand));
  const QualType type = expression.getType();
  if (const auto* step = dyn_cast<UnaryOperator>(&expression); step != nullptr && step->isPostfix()) {
    return Load(result, type);
  }
  if (isa<CXXNewExpr>(expression)) return {kOutside};
  if (type->isBooleanType()) return expression.isGLValue() ? result : FlowAddresses();
  return isa<InitListExpr>(expression) && !expression.isGLValue() ? Enclosed(std::move(result), type)
                                                                  : result;
}

FlowAddresses FlowWalker::Enclosed(FlowAddresses value, QualType type) {
  return !value.empty() && judge_.IsClosed(type) && judge_.Hides(type) ? Hidden(std::move(value)) : value;
}

FlowAddresses FlowWalker::EvaluateName(const ValueDecl& declaration) {
  const auto* binding = dyn_cast<BindingDecl>(&declaration);
  const auto* variable = dyn_cast<VarDecl>(&declaration);
  if (binding == nullptr && variable == nullptr) return {};
  if (variable != nullptr && !variable->hasLocalStorage()) return {kOutside};
  // A generator lambda reaches its captures through references.
  if (!function_.Encloses(declaration.getDeclContext())) {
    return {{TargetOf(&declaration,
                      context_.getLValueReferenceType(declaration.getType().getNonReferenceType()))}};
  }
  if (binding != nullptr)
    return binding->getBinding() != nullptr ? Evaluate(binding->getBinding())
                                            : Reach(EvaluateName(*binding->getDecomposedDecl()));
  const unsigned node = NodeOf(*variable);
  if (variable->getType()->isReferenceType()) return flow_.held[node];
  FlowAddresses places{{node}};
  if (MayBeReference(variable->getType())) Merge(places, flow_.held[node]);
  return places;
}

FlowAddresses FlowWalker::EvaluateTemporary(const MaterializeTemporaryExpr& temporary) {
  FlowNode node{FlowNode::Kind::Temporary, temporary.getType(), nullptr, full_};
  if (const auto* owner = dyn_cast_or_null<VarDecl>(temporary.getExtendingDecl())) {
    const FlowNode& lifetime = flow_.nodes[NodeOf(*owner)];
    node.variable = lifetime.variable;
    node.during = lifetime.during;
  }
  const unsigned index = NodeFor(&temporary, node);
  // In a member's initialiser, what is being built is the member's class.
  const FlowAddresses value = Evaluate(temporary.getSubExpr());
  Hold(index, isInMemberInit_ ? value : Rebased(value, kUnbuilt, index));
  return {{index}};
}

FlowAddresses FlowWalker::EvaluateSuspension(const Expr& suspension) {
  const Expr& operand = *OperandOf(suspension);
  FlowAddresses value = Evaluate(&operand);
  const QualType result = function_.getReturnType();
  if (operand.isTypeDependent() || operand.getType()->isVoidType() || !GeneratorKindOf(result)) {
    value = Reach(std::move(value));
    Keep(suspension, context_.DependentTy, value);
    return value;
  }
  const bool isRoutine = GeneratorKindOf(result) == GeneratorKind::Routine;
  const QualType element = TypeArgumentsOf(result).front();
  const bool isInPlace = isRoutine
                             ? !IsCopiedWait(operand.getType())
                             : element->isReferenceType() || MayBeReference(element) || IsElementsOf(operand);
  const FlowAddresses contents = operand.isGLValue() ? Load(value, operand.getType()) : value;
  const bool keepsPlace = isInPlace && operand.isGLValue();
  Keep(suspension, keepsPlace ? context_.VoidPtrTy : operand.getType(), keepsPlace ? value : contents);
  // A child may hand back what it was given, or a part of it.
  if (!suspension.isGLValue() && !CanPoint(suspension.getType())) return {};
  return Offer({{}, operand.getType(), contents}, ResultTypeOf(suspension), true);
}

FlowAddresses FlowWalker::EvaluateLambda(const LambdaExpr& lambda) {
  FlowAddresses captured;
  for (const auto [capture, init] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
    const FlowAddresses value =
        init != nullptr && init->isTypeDependent() ? Reach(Evaluate(init)) : Evaluate(init);
    Merge(captured, value);
    if (lambda.isInitCapture(&capture)) Hold(NodeOf(*cast<VarDecl>(capture.getCapturedVar())), value);
  }
  WalkStatement(lambda.getBody());
  // The captures of a template are not known yet, so every use counts.
  if (lambda.getLambdaClass()->isDependentContext())
    Merge(captured, Reach(NamedIn(*lambda.getBody(), lambda)));
  return Enclosed(std::move(captured), lambda.getType());
}

FlowAddresses FlowWalker::EvaluateMember(const MemberExpr& member) {
  FlowAddresses places = Evaluate(member.getBase());
  const auto* field = dyn_cast<FieldDecl>(member.getMemberDecl());
  if (field == nullptr) return isa<CXXMethodDecl>(member.getMemberDecl()) ? places : FlowAddresses();
  if (field->getType()->isReferenceType()) return Load(places, field->getType());
  return Within(std::move(places), TypeDeclaredBy(*field->getParent()));
}

FlowAddresses FlowWalker::Within(FlowAddresses places, QualType whole) {
  if (places.empty() || !judge_.IsClosed(whole)) return places;
  return Changed(std::move(places), [](FlowAddress& place) {
    if (place.depth == Depth::Storage) place.depth = Depth::ClosedStorage;
    if (place.depth == Depth::Buffer) place.depth = Depth::ClosedBuffer;
  });
}

FlowAddresses FlowWalker::EvaluateCast(const CastExpr& cast) {
  FlowAddresses value = Evaluate(cast.getSubExpr());
  const QualType from = cast.getSubExpr()->getType();
  if (llvm::is_contained({CK_BitCast, CK_LValueBitCast, CK_IntegralToPointer}, cast.getCastKind())) {
    for (const FlowAddress& address : value) hasGrown_ |= recast_.insert(address.node).second;
  }
  switch (cast.getCastKind()) {
    case CK_LValueToRValue: return Load(value, cast.getType());
    case CK_PointerToIntegral: return Covered(std::move(value), Cover::Disguised);
    case CK_IntegralToPointer: return Uncovered(std::move(value));
    case CK_LValueToRValueBitCast:
      return Covered(Load(value, from), CanPoint(cast.getType()) ? Cover::None : Cover::Disguised);
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
      return Within(std::move(value), from->isPointerType() ? from->getPointeeType() : from);
    case CK_PointerToBoolean:
    case CK_IntegralToBoolean:
    case CK_ToVoid: return {};
    default: return value;
  }
}

FlowAddresses FlowWalker::EvaluateBinary(const BinaryOperator& binary) {
  FlowAddresses left = Evaluate(binary.getLHS());
  FlowAddresses right = Evaluate(binary.getRHS());
  if (binary.isCommaOp()) return right;
  if (binary.isAssignmentOp()) {
    // What is stored in something that cannot point, by way of a cast, is only bytes there.
    for (const FlowAddress& place : left) {
      const QualType whole = flow_.nodes[place.node].type;
      const bool isOfOtherType = binary.getType()->isPointerType() && !CanPoint(whole);
      if (isOfOtherType && place.depth != Depth::Beyond && !recast_.contains(place.node)) continue;
      Store({place},
            CanPoint(whole) || place.depth == Depth::Beyond
                ? right
                : Covered(right, binary.getType()->isIntegerType() ? Cover::None : Cover::Disguised),
            true);
    }
    return left;
  }
  const bool isDistance = binary.getOpcode() == BO_Sub && binary.getRHS()->getType()->isPointerType();
  if (isDistance || binary.isComparisonOp() || binary.isLogicalOp()) return {};
  Merge(left, right);
  return left;
}

}  // namespace flow

AddressFlow FollowAddresses(const FunctionDecl& generator, TypeJudge& judge, EscapeAnalysis& escapes) {
  flow::SelfLinks selfLinks;
  return flow::FlowWalker(generator, judge, escapes, selfLinks).Walk();
}

}  // namespace mn::tool
