#include "analysis/address_flow.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mn::tool {
using namespace clang;

namespace {

using Depth = FlowAddress::Depth;

bool Merge(FlowAddresses& into, const FlowAddresses& more) {
  if (std::includes(into.begin(), into.end(), more.begin(), more.end())) return false;
  FlowAddresses merged;
  std::set_union(into.begin(), into.end(), more.begin(), more.end(), std::back_inserter(merged));
  into = std::move(merged);
  return true;
}

template <class Change>
FlowAddresses Changed(FlowAddresses addresses, Change change) {
  llvm::for_each(addresses, change);
  llvm::sort(addresses);
  addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
  return addresses;
}

FlowAddresses Hidden(FlowAddresses addresses, bool isHidden = true) {
  return Changed(std::move(addresses), [&](FlowAddress& address) { address.isHidden = isHidden; });
}

/// One argument of a call, or its object.
struct FlowArgument {
  FlowAddresses places;  ///< Where it is, or for a pointer where that points.
  QualType type;         ///< Of what is there.
  FlowAddresses contents;
  bool isDropped = false;  ///< The callee is known not to keep `places`.
};

class FlowWalker {
 public:
  FlowWalker(const FunctionDecl& function, TypeJudge& judge, EscapeAnalysis& escapes)
      : function_(function), context_(function.getASTContext()), judge_(judge), escapes_(escapes) {}

  AddressFlow Walk() {
    for (const ParmVarDecl* parameter : function_.parameters()) {
      const unsigned node = NodeOf(*parameter);
      if (CanPoint(parameter->getType())) Hold(node, {{TargetOf(parameter, parameter->getType())}});
    }
    do {
      WalkStatement(CoroutineBodyOf(function_));
    } while (std::exchange(hasGrown_, false));
    return std::move(flow_);
  }

 private:
  bool CanPoint(QualType type) {
    const TypeSet& targets = judge_.TargetsOf(type);
    return targets.hasAll || !targets.types.empty() || IsSmartPointer(type);
  }

  unsigned NodeFor(const void* key, FlowNode node) {
    const auto [known, isNew] = indices_.try_emplace({key, static_cast<int>(node.kind)}, flow_.nodes.size());
    if (isNew) {
      flow_.nodes.push_back(node);
      flow_.held.emplace_back();
    }
    return known->second;
  }

  unsigned NodeOf(const VarDecl& variable) {
    return NodeFor(&variable, {FlowNode::Kind::Variable, variable.getType(), &variable});
  }

  unsigned TargetOf(const ValueDecl* parameter, QualType type) {
    const unsigned node = NodeFor(parameter, {FlowNode::Kind::Target, type, parameter});
    Hold(node, {{node, Depth::Beyond}});
    return node;
  }

  void Hold(unsigned node, const FlowAddresses& addresses) {
    hasGrown_ |= Merge(flow_.held[node], addresses);
  }

  void Store(const FlowAddresses& places, const FlowAddresses& value) {
    for (const FlowAddress& place : places) {
      // What is stored through a parameter is its owner's to find.
      if (flow_.nodes[place.node].kind == FlowNode::Kind::Target) continue;
      Hold(place.node, place.depth >= Depth::SealedBuffer ? Hidden(value) : value);
    }
  }

  FlowAddresses Load(const FlowAddresses& places, QualType type) {
    FlowAddresses value;
    for (const FlowAddress& place : places) {
      // An integer variable holds an address only if one was cast to it.
      if (CanPoint(type) || flow_.nodes[place.node].type->isIntegerType())
        Merge(value, flow_.held[place.node]);
    }
    const bool isInSight = CanPoint(type) && !judge_.Hides(type) && !judge_.HoldsFrame(type);
    return isInSight ? Hidden(std::move(value), false) : value;
  }

  void WalkStatement(const Stmt* statement) {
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
      if (const auto* loop = dyn_cast<CXXForRangeStmt>(statement)) NoteLoopVariables(*loop);
      for (const Stmt* child : statement->children()) WalkStatement(child);
    }
  }

  void NoteLoopVariables(const CXXForRangeStmt& loop) {
    for (const DeclStmt* hidden : {loop.getRangeStmt(), loop.getBeginStmt(), loop.getEndStmt()}) {
      const auto* variable = hidden != nullptr ? cast<VarDecl>(hidden->getSingleDecl()) : nullptr;
      if (variable != nullptr)
        NodeFor(variable, {FlowNode::Kind::Variable, variable->getType(), nullptr, &loop});
    }
  }

  void WalkVariable(const VarDecl& variable) {
    if (!variable.hasLocalStorage()) return;
    const unsigned node = NodeOf(variable);
    Hold(node, EvaluateFull(variable.getInit()));
    const auto* decomposition = dyn_cast<DecompositionDecl>(&variable);
    if (decomposition == nullptr) return;
    for (const BindingDecl* binding : decomposition->bindings()) {
      const VarDecl* holder = binding->getHoldingVar();
      if (holder == nullptr) continue;
      NodeFor(holder, {FlowNode::Kind::Variable, holder->getType(), &variable});
      WalkVariable(*holder);
    }
  }

  FlowAddresses EvaluateFull(const Expr* expression) {
    if (expression == nullptr) return {};
    const llvm::SaveAndRestore full(full_, NoteKeptOperands(*expression) ? expression : nullptr);
    return Evaluate(expression);
  }

  /// Returns whether `expression` suspends. What is evaluated before a suspension is kept across it.
  bool NoteKeptOperands(const Expr& expression) {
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

  void Keep(const Expr& operand, QualType type, const FlowAddresses& value) {
    Hold(NodeFor(&operand, {FlowNode::Kind::Operand, type, nullptr, full_}), value);
  }

  /// Where a glvalue is, or the addresses in a prvalue.
  FlowAddresses Evaluate(const Expr* expression) {
    if (expression == nullptr || expression->getType().isNull()) return {};
    FlowAddresses result = EvaluateKind(*expression);
    if (full_ != nullptr && kept_.contains(expression)) {
      Keep(*expression, expression->isGLValue() ? context_.VoidPtrTy : expression->getType(), result);
    }
    return result;
  }

  FlowAddresses EvaluateKind(const Expr& expression) {
    if (const auto* name = dyn_cast<DeclRefExpr>(&expression)) return EvaluateName(*name->getDecl());
    if (isa<CXXThisExpr>(expression)) return {{TargetOf(nullptr, expression.getType())}};
    if (const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression))
      return EvaluateTemporary(*temporary);
    if (IsSuspension(&expression)) return EvaluateSuspension(expression);
    if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) return EvaluateLambda(*lambda);
    if (const auto* member = dyn_cast<MemberExpr>(&expression)) return EvaluateMember(*member);
    if (const auto* cast = dyn_cast<CastExpr>(&expression)) return EvaluateCast(*cast);
    if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) return EvaluateBinary(*binary);
    if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression))
      return Evaluate(defaulted->getExpr());
    if (const auto* opaque = dyn_cast<OpaqueValueExpr>(&expression)) return Evaluate(opaque->getSourceExpr());
    if (const auto* block = dyn_cast<StmtExpr>(&expression)) {
      WalkStatement(block->getSubStmt());
      return Evaluate(dyn_cast_or_null<Expr>(block->getSubStmt()->body_back()));
    }
    if (const std::optional<CallShape> call = ShapeOfCall(expression);
        call && !expression.isTypeDependent()) {
      return EvaluateCall(expression, *call);
    }

    FlowAddresses result;
    for (const Expr* operand : OperandsOf(expression)) Merge(result, Evaluate(operand));
    const QualType type = expression.getType();
    if (const auto* step = dyn_cast<UnaryOperator>(&expression); step != nullptr && step->isPostfix()) {
      return Load(result, type);
    }
    if (isa<CXXNewExpr>(expression) || type->isBooleanType())
      return expression.isGLValue() ? result : FlowAddresses();
    return isa<InitListExpr>(expression) && !expression.isGLValue() ? Enclosed(std::move(result), type)
                                                                    : result;
  }

  /// `value` as a part of an object of this type.
  FlowAddresses Enclosed(FlowAddresses value, QualType type) {
    return !value.empty() && judge_.IsClosed(type) && judge_.Hides(type) ? Hidden(std::move(value)) : value;
  }

  FlowAddresses EvaluateName(const ValueDecl& declaration) {
    const auto* binding = dyn_cast<BindingDecl>(&declaration);
    const auto* variable = dyn_cast<VarDecl>(&declaration);
    if (binding == nullptr && (variable == nullptr || !variable->hasLocalStorage())) return {};
    // A generator lambda reaches its captures through references.
    if (!function_.Encloses(declaration.getDeclContext())) {
      return {{TargetOf(&declaration,
                        context_.getLValueReferenceType(declaration.getType().getNonReferenceType()))}};
    }
    if (binding != nullptr) return Evaluate(binding->getBinding());
    const unsigned node = NodeOf(*variable);
    return variable->getType()->isReferenceType() ? flow_.held[node] : FlowAddresses{{node}};
  }

  FlowAddresses EvaluateTemporary(const MaterializeTemporaryExpr& temporary) {
    FlowNode node{FlowNode::Kind::Temporary, temporary.getType(), nullptr, full_};
    if (const auto* owner = dyn_cast_or_null<VarDecl>(temporary.getExtendingDecl())) {
      const FlowNode& lifetime = flow_.nodes[NodeOf(*owner)];
      node.variable = lifetime.variable;
      node.during = lifetime.during;
    }
    const unsigned index = NodeFor(&temporary, node);
    Hold(index, Evaluate(temporary.getSubExpr()));
    return {{index}};
  }

  FlowAddresses EvaluateSuspension(const Expr& suspension) {
    const Expr& operand = *OperandOf(suspension);
    FlowAddresses value = Evaluate(&operand);
    const QualType result = function_.getReturnType();
    const bool isRoutine = GeneratorKindOf(result) == GeneratorKind::Routine;
    const QualType element = TypeArgumentsOf(result).front();
    const bool isInPlace =
        isRoutine ? !IsCopiedWait(operand.getType()) : element->isReferenceType() || IsElementsOf(operand);
    const FlowAddresses contents = operand.isGLValue() ? Load(value, operand.getType()) : value;
    const bool keepsPlace = isInPlace && operand.isGLValue();
    Keep(suspension, keepsPlace ? context_.VoidPtrTy : operand.getType(), keepsPlace ? value : contents);
    // A child may hand back what it was given, or a part of it.
    if (!suspension.isGLValue() && !CanPoint(suspension.getType())) return {};
    return Offer({{}, operand.getType(), contents}, ResultTypeOf(suspension), true);
  }

  FlowAddresses EvaluateLambda(const LambdaExpr& lambda) {
    FlowAddresses captured;
    for (const auto [capture, init] : llvm::zip(lambda.captures(), lambda.capture_inits())) {
      const FlowAddresses value = Evaluate(init);
      Merge(captured, value);
      if (lambda.isInitCapture(&capture)) Hold(NodeOf(*cast<VarDecl>(capture.getCapturedVar())), value);
    }
    WalkStatement(lambda.getBody());
    return Enclosed(std::move(captured), lambda.getType());
  }

  FlowAddresses EvaluateMember(const MemberExpr& member) {
    FlowAddresses places = Evaluate(member.getBase());
    const auto* field = dyn_cast<FieldDecl>(member.getMemberDecl());
    if (field == nullptr) return isa<CXXMethodDecl>(member.getMemberDecl()) ? places : FlowAddresses();
    if (field->getType()->isReferenceType()) return Load(places, field->getType());
    return Within(std::move(places), context_.getRecordType(field->getParent()));
  }

  /// `places` as parts of an object of this type.
  FlowAddresses Within(FlowAddresses places, QualType whole) {
    if (places.empty() || !judge_.IsClosed(whole)) return places;
    return Changed(std::move(places), [](FlowAddress& place) {
      if (place.depth == Depth::Storage) place.depth = Depth::ClosedStorage;
      if (place.depth == Depth::Buffer) place.depth = Depth::ClosedBuffer;
    });
  }

  FlowAddresses EvaluateCast(const CastExpr& cast) {
    FlowAddresses value = Evaluate(cast.getSubExpr());
    const QualType from = cast.getSubExpr()->getType();
    switch (cast.getCastKind()) {
      case CK_LValueToRValue: return Load(value, cast.getType());
      case CK_PointerToIntegral: return Hidden(std::move(value));
      case CK_IntegralToPointer: return Hidden(std::move(value), false);
      case CK_DerivedToBase:
      case CK_UncheckedDerivedToBase:
        return Within(std::move(value), from->isPointerType() ? from->getPointeeType() : from);
      case CK_PointerToBoolean:
      case CK_IntegralToBoolean:
      case CK_ToVoid: return {};
      default: return value;
    }
  }

  FlowAddresses EvaluateBinary(const BinaryOperator& binary) {
    FlowAddresses left = Evaluate(binary.getLHS());
    FlowAddresses right = Evaluate(binary.getRHS());
    if (binary.isCommaOp()) return right;
    if (binary.isAssignmentOp()) {
      Store(left, right);
      return left;
    }
    const bool isDistance = binary.getOpcode() == BO_Sub && binary.getRHS()->getType()->isPointerType();
    if (isDistance || binary.isComparisonOp() || binary.isLogicalOp()) return {};
    Merge(left, right);
    return left;
  }

  QualType ResultTypeOf(const Expr& expression) const {
    return expression.isGLValue() ? context_.getLValueReferenceType(expression.getType())
                                  : expression.getType();
  }

  FlowArgument EvaluateArgument(const Expr& expression) {
    const bool isPointer = !expression.isGLValue() && expression.getType()->isPointerType();
    const auto objectType = [&](const Expr& form) {
      return isPointer && form.getType()->isPointerType() ? form.getType()->getPointeeType() : form.getType();
    };
    FlowArgument argument{Evaluate(&expression), objectType(expression), {}};
    if (!expression.isGLValue() && !isPointer) std::swap(argument.places, argument.contents);
    // A base's code may reach all of the object, and the standard classes are known only as wholes.
    if (const QualType whole = objectType(*expression.IgnoreParenBaseCasts()); whole->isRecordType()) {
      argument.type = argument.type.isConstQualified() ? whole.withConst() : whole;
    }
    Merge(argument.contents, Load(argument.places, argument.type));
    return argument;
  }

  /// The addresses that could be taken of what is at `places`, and of all that it owns.
  void Derive(const FlowAddresses& places, QualType type, const TypeSet& wanted, FlowAddresses& result) {
    const Contents& contents = judge_.ContentsOf(type);
    const bool ownsClosed = contents.sealed.hasAll || !contents.sealed.types.empty();
    for (const FlowAddress& place : places) {
      const auto add = [&](Depth depth) { Merge(result, {{place.node, depth}}); };
      if (place.depth == Depth::Beyond && flow_.nodes[place.node].kind != FlowNode::Kind::Target) {
        add(Depth::Beyond);  // Nothing that a local only shares is copied with it.
        continue;
      }
      const bool isOutOfSight = place.depth != Depth::Storage && place.depth != Depth::Buffer;
      if (wanted.Meets(contents.inlined)) {
        // A container that a closed class hands out is still out of sight.
        const bool isWhole = wanted.types.contains(ElementOf(type).getTypePtr());
        Merge(result, ownsClosed && !isWhole ? Within({place}, type) : FlowAddresses{place});
      }
      if (wanted.Meets(contents.open)) add(isOutOfSight ? Depth::SealedBuffer : Depth::Buffer);
      if (wanted.Meets(contents.sealed)) add(Depth::SealedBuffer);
      if (wanted.Meets(contents.shared)) add(Depth::Beyond);
    }
  }

  /// What a callee could put in a value of type `to`, given `argument`. A user's code may also follow the
  /// addresses in it.
  FlowAddresses Offer(const FlowArgument& argument, QualType to, bool isUsersCode) {
    const TypeSet& targets = judge_.TargetsOf(to);
    if (!CanPoint(to)) return {};
    // The standard library puts no address in a std::function but those that it is handed.
    const TypeSet wanted{targets.types, targets.hasAll && (isUsersCode || !judge_.Hides(to))};
    FlowAddresses result;
    if (!argument.isDropped) Derive(argument.places, argument.type, wanted, result);
    Merge(result, argument.contents);
    if (!isUsersCode) return result;
    for (const FlowAddress& address : argument.contents) {
      const FlowNode& node = flow_.nodes[address.node];
      FlowAddresses derived;
      if (node.kind != FlowNode::Kind::Target) {
        Derive({address}, node.type, wanted, derived);
      } else {
        for (const Type* target : judge_.TargetsOf(node.type).types)
          Derive({address}, QualType(target, 0), wanted, derived);
      }
      Merge(result, derived);
    }
    return result;
  }

  llvm::SmallVector<FlowArgument, 4> EvaluateArguments(const Expr& expression, const CallShape& call,
                                                       bool isUsersCode) {
    llvm::SmallVector<FlowArgument, 4> arguments;
    const Escapes* known = isUsersCode && call.callee != nullptr ? escapes_.OfCallee(*call.callee) : nullptr;
    const auto add = [&](const Expr& written, bool isDropped) {
      FlowArgument argument = EvaluateArgument(written);
      // A pointer that a class owns can be handed out without the class's own address.
      const TypeSet& sealed = judge_.ContentsOf(argument.type).sealed;
      argument.isDropped = isDropped && !sealed.hasAll && sealed.types.empty();
      arguments.push_back(std::move(argument));
    };
    if (call.object != nullptr) {
      add(*call.object, known != nullptr && !known->self);
    } else if (const auto* plain = dyn_cast<CallExpr>(&expression)) {
      Evaluate(plain->getCallee());
    }
    for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
      add(*argument, known != nullptr && argument->isGLValue() && index < call.callee->getNumParams() &&
                         !known->variables.contains(call.callee->getParamDecl(index)));
    }
    return arguments;
  }

  FlowAddresses EvaluateCall(const Expr& expression, const CallShape& call) {
    const FunctionDecl* callee = call.callee;
    const bool isRuntime = callee != nullptr && IsInRuntime(*callee);
    const bool callsErased =
        call.object != nullptr && callee != nullptr && callee->getOverloadedOperator() == OO_Call;
    const bool isUsersCode =
        callee == nullptr || callsErased || (!isRuntime && !IsInStandardLibrary(*callee));
    const auto arguments = EvaluateArguments(expression, call, isUsersCode);
    const QualType type = ResultTypeOf(expression);

    const auto* constructor = dyn_cast_or_null<CXXConstructorDecl>(callee);
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(callee);
    if (constructor != nullptr && constructor->isCopyOrMoveConstructor()) return arguments.front().contents;
    if (method != nullptr && arguments.size() == 2 &&
        (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator())) {
      Store(arguments.front().places, arguments.back().contents);
      return arguments.front().places;
    }
    if (isRuntime && callee->getIdentifier() != nullptr && callee->getName() == "StartCoroutine") {
      const unsigned node = NodeFor(
          nullptr, {FlowNode::Kind::Started, context_.VoidPtrTy, nullptr, CoroutineBodyOf(function_)});
      Hold(node, arguments[call.object != nullptr ? 1 : 0].contents);
      return {};
    }

    // A generator's own body is followed when it is lowered, so here it only keeps its arguments.
    const FunctionDecl* definition = callee != nullptr ? callee->getDefinition() : nullptr;
    const bool isGenerator =
        GeneratorKindOf(type) && (definition == nullptr || CoroutineBodyOf(*definition) != nullptr);
    const bool onlyKeeps = isGenerator || (isRuntime && call.object == nullptr);
    FlowAddresses result;
    for (const FlowArgument& argument : arguments) {
      if (onlyKeeps) {
        if (CanPoint(type)) Merge(result, argument.contents);
        if (CanPoint(type) &&
            (isGenerator || judge_.TargetsOf(type).Meets(judge_.ContentsOf(argument.type).inlined))) {
          Merge(result, argument.places);
        }
        if (IsElementsOf(expression)) Derive(argument.places, argument.type, {{}, true}, result);
      } else {
        Merge(result, Offer(argument, type, isUsersCode));
      }
    }
    if (!isRuntime) StoreThroughArguments(arguments, call, isUsersCode);
    return !isRuntime && !expression.isGLValue() && judge_.Hides(type) ? Hidden(std::move(result)) : result;
  }

  void StoreThroughArguments(llvm::ArrayRef<FlowArgument> arguments, const CallShape& call,
                             bool isUsersCode) {
    for (const FlowArgument& target : arguments) {
      const bool isObject = call.object != nullptr && &target == arguments.begin();
      // A standard class changes only itself, unless it is swapping.
      const bool swaps = call.callee != nullptr && call.callee->getIdentifier() != nullptr &&
                         call.callee->getName() == "swap";
      if (!isUsersCode && !isObject && !swaps && call.object != nullptr) continue;
      if (target.places.empty() || target.type.isConstQualified() || !CanPoint(target.type)) continue;
      FlowAddresses offered;
      for (const FlowArgument& source : arguments) {
        if (&source != &target) Merge(offered, Offer(source, target.type, isUsersCode));
      }
      Store(target.places, judge_.Hides(target.type) ? Hidden(std::move(offered)) : offered);
    }
  }

  const FunctionDecl& function_;
  const ASTContext& context_;
  TypeJudge& judge_;
  EscapeAnalysis& escapes_;

  AddressFlow flow_;
  llvm::DenseMap<std::pair<const void*, int>, unsigned> indices_;
  llvm::DenseSet<const Expr*> kept_;
  const Expr* full_ = nullptr;  ///< The full-expression at hand, if it suspends.
  bool hasGrown_ = false;
};

}  // namespace

AddressFlow FollowAddresses(const FunctionDecl& generator, TypeJudge& judge, EscapeAnalysis& escapes) {
  return FlowWalker(generator, judge, escapes).Walk();
}

}  // namespace mn::tool
