#include "analysis/expressions.hpp"

#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace mn::tool {
using namespace clang;

namespace {

bool IsAssignment(const Expr& expression) {
  if (const auto* builtin = dyn_cast<BinaryOperator>(&expression)) return builtin->isAssignmentOp();
  const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(&expression);
  return overloaded != nullptr && overloaded->isAssignmentOp();
}

/// In a template a callee is a set of overloads; a set of one is as good as resolved.
const FunctionDecl* OnlyCandidate(const Expr* callee) {
  const auto* overloads = dyn_cast<OverloadExpr>(callee->IgnoreParenImpCasts());
  if (overloads == nullptr || overloads->getNumDecls() != 1) return nullptr;
  return (*overloads->decls_begin())->getUnderlyingDecl()->getAsFunction();
}

const Expr* PromiseArgument(const Expr* call) {
  const auto* promiseCall = dyn_cast_or_null<CallExpr>(call != nullptr ? call->IgnoreImplicit() : nullptr);
  return promiseCall != nullptr && promiseCall->getNumArgs() == 1 ? promiseCall->getArg(0) : nullptr;
}

}  // namespace

bool IsSuspension(const Stmt* statement) {
  return isa_and_nonnull<CoyieldExpr, CoawaitExpr, DependentCoawaitExpr>(statement);
}

const Expr* OperandOf(const Expr& suspension) {
  if (const auto* dependent = dyn_cast<DependentCoawaitExpr>(&suspension)) return dependent->getOperand();
  const Expr* operand = cast<CoroutineSuspendExpr>(suspension).getOperand();
  if (isa<CoawaitExpr>(suspension)) return operand;
  // In a template the call of `yield_value` is wrapped in an unresolved `operator co_await`.
  if (const auto* unresolved = dyn_cast<UnaryOperator>(operand);
      unresolved && unresolved->getOpcode() == UO_Coawait) {
    operand = unresolved->getSubExpr();
  } else if (const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(operand);
             overloaded && overloaded->getOperator() == OO_Coawait) {
    operand = overloaded->getArg(0);
  }
  const Expr* argument = PromiseArgument(operand);
  return argument != nullptr ? argument : operand;
}

const Expr* OperandOf(const CoreturnStmt& statement) {
  const Expr* argument = PromiseArgument(statement.getPromiseCall());
  return argument != nullptr ? argument : statement.getOperand();
}

llvm::SmallVector<const Expr*, 4> OperandsOf(const Expr& expression) {
  llvm::SmallVector<const Expr*, 4> operands;
  if (IsSuspension(&expression)) return {OperandOf(expression)};
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, StmtExpr, OpaqueValueExpr>(expression)) return {};
  if (const auto* typeId = dyn_cast<CXXTypeidExpr>(&expression);
      typeId && !typeId->isPotentiallyEvaluated()) {
    return {};
  }
  if (const auto* fold = dyn_cast<CXXFoldExpr>(&expression)) {
    for (const Expr* side : {fold->getLHS(), fold->getRHS()}) {
      if (side != nullptr) operands.push_back(side);
    }
  } else if (const auto* lambda = dyn_cast<LambdaExpr>(&expression)) {
    for (const LambdaCapture& capture : lambda->explicit_captures()) {
      if (!lambda->isInitCapture(&capture)) continue;
      if (const Expr* init = cast<VarDecl>(capture.getCapturedVar())->getInit()) operands.push_back(init);
    }
  } else if (const auto* rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&expression)) {
    operands = {rewritten->getLHS(), rewritten->getRHS()};
  } else if (const auto* creation = dyn_cast<CXXNewExpr>(&expression)) {
    llvm::append_range(operands, creation->placement_arguments());
    if (const Expr* size = creation->getArraySize().value_or(nullptr)) operands.push_back(size);
    if (creation->hasInitializer()) operands.push_back(creation->getInitializer());
  } else if (const auto* copy = dyn_cast<ArrayInitLoopExpr>(&expression)) {
    operands = {copy->getCommonExpr()->getSourceExpr()};
  } else if (const auto* property = dyn_cast<PseudoObjectExpr>(&expression)) {
    for (const Expr* part : property->semantics()) {
      const auto* bound = dyn_cast<OpaqueValueExpr>(part);
      operands.push_back(bound != nullptr ? bound->getSourceExpr() : part);
    }
  } else {
    for (const Stmt* child : expression.children()) {
      if (const auto* operand = dyn_cast_or_null<Expr>(child)) operands.push_back(operand);
    }
    if (isa<CXXOperatorCallExpr>(expression)) operands.erase(operands.begin());
    if (IsAssignment(expression)) std::reverse(operands.begin(), operands.end());
  }
  return operands;
}

llvm::SmallVector<const Stmt*, 4> ChildrenOf(const Stmt& code) {
  llvm::SmallVector<const Stmt*, 4> children(code.children());
  if (const auto* captured = dyn_cast<CapturedStmt>(&code)) children.push_back(captured->getCapturedStmt());
  return children;
}

bool OrderIsOpen(const Expr& expression) {
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expression))
    return !construction->isListInitialization();
  if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) {
    return !binary->isAssignmentOp() && !binary->isShiftOp();
  }
  if (const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(&expression)) {
    return !overloaded->isAssignmentOp() && overloaded->getOperator() != OO_LessLess;
  }
  return isa<CallExpr, CXXUnresolvedConstructExpr, ParenListExpr, CXXRewrittenBinaryOperator>(expression);
}

std::optional<CallShape> ShapeOfCall(const Expr& expression) {
  if (const auto* construction = dyn_cast<CXXConstructExpr>(&expression)) {
    return CallShape{
        construction->getConstructor(), nullptr, {construction->getArgs(), construction->getNumArgs()}};
  }
  const auto* call = dyn_cast<CallExpr>(&expression);
  if (call == nullptr) return std::nullopt;
  CallShape shape{call->getDirectCallee(), nullptr, {call->getArgs(), call->getNumArgs()}};
  if (const auto* member = dyn_cast<CXXMemberCallExpr>(call)) {
    shape.object = member->getImplicitObjectArgument();
  } else if (isa<CXXOperatorCallExpr>(call)) {
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(shape.callee);
    if (method != nullptr && !method->isExplicitObjectMemberFunction()) {
      shape.object = shape.arguments.front();
      shape.arguments = shape.arguments.drop_front();
    }
  } else if (shape.callee == nullptr) {
    shape.callee = OnlyCandidate(call->getCallee());
  }
  return shape;
}

const MaterializeTemporaryExpr* AsTemporary(const Expr* expression) {
  for (;;) {
    expression = expression->IgnoreParens();
    if (const auto* full = dyn_cast<FullExpr>(expression)) {
      expression = full->getSubExpr();
    } else if (const auto* cast = dyn_cast<ImplicitCastExpr>(expression); cast && cast->isGLValue()) {
      expression = cast->getSubExpr();
    } else {
      return dyn_cast<MaterializeTemporaryExpr>(expression);
    }
  }
}

const Expr* AsWritten(const Expr* expression) {
  for (;;) {
    expression = expression->IgnoreImplicit();
    if (const auto* construction = dyn_cast<CXXConstructExpr>(expression);
        construction != nullptr && !isa<CXXTemporaryObjectExpr>(construction) &&
        construction->getParenOrBraceRange().isInvalid() && construction->getNumArgs() > 0) {
      expression = construction->getArg(0);
    } else if (const auto* call = dyn_cast<CXXMemberCallExpr>(expression);
               call != nullptr && isa_and_nonnull<CXXConversionDecl>(call->getMethodDecl()) &&
               call->getImplicitObjectArgument()->getEndLoc() == call->getEndLoc()) {
      expression = call->getImplicitObjectArgument();
    } else {
      return expression;
    }
  }
}

bool IsWritten(const Expr& operand) {
  const Expr* inner = operand.IgnoreImplicit();
  if (isa<CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr>(inner) ||
      operand.getBeginLoc().isInvalid()) {
    return false;
  }
  // What the compiler supplies borrows the place of a token nearby.
  if (!isa<InitListExpr, CXXConstructExpr>(inner) || inner->getBeginLoc() != inner->getEndLoc()) return true;
  return llvm::any_of(OperandsOf(*inner), [](const Expr* part) { return IsWritten(*part); });
}

bool IsUnresolved(const Expr& expression) {
  const auto* cast = dyn_cast<CastExpr>(&expression);
  return expression.isTypeDependent() || isa<CXXUnresolvedConstructExpr, ParenListExpr>(expression) ||
         (cast != nullptr && cast->getCastKind() == CK_Dependent) ||
         (isa<InitListExpr>(expression) && expression.getType()->isVoidType());
}

std::optional<Sequence> AsSequence(const Expr& expression) {
  Sequence sequence;
  if (const auto* binary = dyn_cast<BinaryOperator>(&expression)) {
    sequence = {binary->getOpcode(), binary->getLHS(), binary->getRHS()};
  } else if (const auto* call = dyn_cast<CXXOperatorCallExpr>(&expression);
             call != nullptr && call->isTypeDependent() && call->isInfixBinaryOp()) {
    sequence = {BinaryOperator::getOverloadedOpcode(call->getOperator()), call->getArg(0), call->getArg(1)};
  } else {
    return std::nullopt;
  }
  const bool sequences = BinaryOperator::isLogicalOp(sequence.kind) || sequence.kind == BO_Comma;
  return sequences ? std::optional(sequence) : std::nullopt;
}

const Expr* DiscardedBy(const Expr& expression) {
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(&expression))
    return cast->getType()->isVoidType() ? cast->getSubExpr() : nullptr;
  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  return binary != nullptr && binary->isCommaOp() && !binary->isTypeDependent() ? binary->getLHS() : nullptr;
}

bool LeavesTemporary(const Expr& value) {
  const Expr* inner = value.IgnoreImplicit()->IgnoreParens();
  if (const auto* choice = dyn_cast<ConditionalOperator>(inner); choice && choice->isTypeDependent())
    return LeavesTemporary(*choice->getTrueExpr()) || LeavesTemporary(*choice->getFalseExpr());
  if (inner->isTypeDependent()) return isa<CallExpr, CXXUnresolvedConstructExpr>(inner);
  // A constructor may have handed out its address.
  const QualType type = inner->getType();
  return inner->isPRValue() && (DestructionIsObservable(type) || (type->isRecordType() && !IsInert(type)));
}

bool IsBareComma(const Expr& expression) {
  const Expr* written = AsWritten(&expression);
  const auto* builtIn = dyn_cast<BinaryOperator>(written);
  const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(written);
  return (builtIn != nullptr && builtIn->isCommaOp()) ||
         (overloaded != nullptr && overloaded->getOperator() == OO_Comma);
}

const Expr* ListOfArray(const Expr& expression) {
  const Expr* written = expression.IgnoreImplicit()->IgnoreParens()->IgnoreImplicit();
  if (!written->getType()->isArrayType()) return nullptr;
  if (const auto* literal = dyn_cast<CompoundLiteralExpr>(written)) return literal->getInitializer();
  const auto* cast = dyn_cast<CXXFunctionalCastExpr>(written);
  return cast != nullptr ? cast->getSubExpr() : nullptr;
}

bool CallsConsteval(const Expr& expression) {
  const auto* construction = dyn_cast<CXXConstructExpr>(expression.IgnoreImplicit());
  return construction != nullptr && construction->getConstructor()->isConsteval();
}

bool UsesMemberPointer(const Expr& expression) {
  const auto* binary = dyn_cast<BinaryOperator>(&expression);
  return binary != nullptr && binary->isPtrMemOp();
}

const CXXOperatorCallExpr* AsArrowCall(const Expr* expression) {
  const auto* call = dyn_cast<CXXOperatorCallExpr>(expression->IgnoreImplicit());
  return call != nullptr && call->getOperator() == OO_Arrow ? call : nullptr;
}

const ValueDecl* NamedBy(const Expr* expression) {
  const auto* reference = dyn_cast<DeclRefExpr>(expression->IgnoreParenImpCasts());
  return reference != nullptr ? reference->getDecl() : nullptr;
}

std::vector<QualType> TypesKeptFor(const Expr& elementsOf) {
  std::vector<QualType> types;
  const CXXRecordDecl* operand = elementsOf.getType()->getAsCXXRecordDecl();
  if (operand == nullptr || operand->isDependentContext()) return types;
  ASTContext& context = operand->getASTContext();
  const auto* detail =
      operand->getDeclContext()->lookup(&context.Idents.get("detail")).find_first<NamespaceDecl>();
  const auto* progress = detail->lookup(&context.Idents.get("Elements")).find_first<ClassTemplateDecl>();
  for (const ClassTemplateSpecializationDecl* each : progress->specializations()) {
    if (!each->hasDefinition() ||
        !context.hasSameUnqualifiedType(each->getTemplateArgs()[1].getAsType(), elementsOf.getType()))
      continue;
    for (const FieldDecl* field : each->fields()) {
      if (field->getName() != "cursor") continue;
      for (const CXXBaseSpecifier& base : field->getType()->getAsCXXRecordDecl()->bases())
        llvm::append_range(types, TypeArgumentsOf(base.getType()));
    }
    break;
  }
  return types;
}

bool NamesFunction(const SourceLocExpr& builtin) {
  return builtin.getIdentKind() == SourceLocIdentKind::Function ||
         builtin.getIdentKind() == SourceLocIdentKind::FuncSig;
}

bool IsSourceLocation(const Expr& expression) {
  const auto* call = dyn_cast<CallExpr>(&expression);
  return call != nullptr && IsStandardClass(call->getType(), {"source_location"}) &&
         call->getNumArgs() == 1 && isa<CXXDefaultArgExpr>(call->getArg(0)) &&
         isa_and_nonnull<CXXMethodDecl>(call->getDirectCallee());
}

const Expr* LocationDefaultedBy(const Expr& call) {
  const std::optional<CallShape> shape = ShapeOfCall(call);
  if (!shape || shape->callee == nullptr || isa<CXXOperatorCallExpr>(call)) return nullptr;
  const auto* const first = llvm::find_if(shape->arguments, llvm::IsaPred<CXXDefaultArgExpr>);
  if (first == shape->arguments.end()) return nullptr;
  const Expr* value = cast<CXXDefaultArgExpr>(*first)->getExpr()->IgnoreImplicit();
  const auto* name = dyn_cast<SourceLocExpr>(value);
  if (name != nullptr ? !NamesFunction(*name) : !IsSourceLocation(*value)) return nullptr;

  const FunctionDecl& callee = *shape->callee;
  const auto written = static_cast<unsigned>(first - shape->arguments.begin());
  const auto isRival = [&](const NamedDecl* other) {
    const FunctionDecl* function = other->getUnderlyingDecl()->getAsFunction();
    if (function == nullptr ||
        llvm::any_of(function->parameters(), [](const ParmVarDecl* each) { return each->isParameterPack(); }))
      return true;
    const auto* constructor = dyn_cast<CXXConstructorDecl>(function);
    if (constructor != nullptr && constructor->isCopyOrMoveConstructor()) return false;
    return function->getCanonicalDecl()->getLocation() != callee.getCanonicalDecl()->getLocation() &&
           (function->getNumParams() > written || function->isVariadic());
  };
  return llvm::any_of(callee.getDeclContext()->getRedeclContext()->lookup(callee.getDeclName()), isRival)
             ? nullptr
             : value;
}

bool IsStableName(const Expr* expression) {
  expression = expression->IgnoreParens();
  if (const auto* cast = dyn_cast<ImplicitCastExpr>(expression)) {
    return cast->getCastKind() != CK_LValueToRValue && IsStableName(cast->getSubExpr());
  }
  if (const auto* member = dyn_cast<MemberExpr>(expression)) {
    const Expr* object = member->getBase();
    return (!member->isArrow() || isa<CXXThisExpr>(object->IgnoreParenImpCasts())) && IsStableName(object);
  }
  if (const auto* member = dyn_cast<CXXDependentScopeMemberExpr>(expression)) {
    if (member->isImplicitAccess()) return true;
    return member->isArrow() ? isa<CXXThisExpr>(member->getBase()) : IsStableName(member->getBase());
  }
  if (const auto* operation = dyn_cast<UnaryOperator>(expression)) {
    return operation->getOpcode() == UO_Deref && isa<CXXThisExpr>(operation->getSubExpr());
  }
  return isa<DeclRefExpr, DependentScopeDeclRefExpr, UnresolvedLookupExpr, CXXThisExpr, StringLiteral,
             CXXNullPtrLiteralExpr>(expression);
}

void ForEachEvaluated(const Expr& expression, llvm::function_ref<void(const Expr&)> visit) {
  visit(expression);
  if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) {
    ForEachEvaluated(*defaulted->getExpr(), visit);
  }
  for (const Expr* operand : OperandsOf(expression)) ForEachEvaluated(*operand, visit);
}

void ForEachEvaluatedIn(const Stmt* code, llvm::function_ref<void(const Expr&)> visit) {
  if (const auto* expression = dyn_cast_or_null<Expr>(code)) {
    ForEachEvaluated(*expression, [&](const Expr& part) {
      if (const auto* block = dyn_cast<StmtExpr>(&part)) ForEachEvaluatedIn(block->getSubStmt(), visit);
      visit(part);
    });
  } else if (const auto* end = dyn_cast_or_null<CoreturnStmt>(code)) {
    ForEachEvaluatedIn(OperandOf(*end), visit);
  } else if (code != nullptr) {
    for (const Stmt* child : ChildrenOf(*code)) ForEachEvaluatedIn(child, visit);
  }
}

llvm::SmallVector<const LambdaCapture*, 4> CopiesJustBefore(const Expr& init, const LambdaExpr& lambda) {
  llvm::SmallVector<const LambdaCapture*, 4> copies;
  for (const LambdaCapture& capture : lambda.explicit_captures()) {
    if (lambda.isInitCapture(&capture)) {
      if (cast<VarDecl>(capture.getCapturedVar())->getInit() == &init) break;
      copies.clear();
    } else if (capture.getCaptureKind() == LCK_ByCopy || capture.getCaptureKind() == LCK_StarThis) {
      copies.push_back(&capture);
    }
  }
  return copies;
}

bool CanBecomeInitCapture(const LambdaCapture& capture, const LambdaExpr& lambda) {
  if (!capture.capturesVariable() || capture.isPackExpansion()) return false;
  const QualType type = capture.getCapturedVar()->getType().getNonReferenceType();
  return !type->isArrayType() && !(type.isConstQualified() && lambda.isMutable());
}

bool IsElementsOf(const Expr& operand) {
  const auto* unresolved = dyn_cast<CXXUnresolvedConstructExpr>(operand.IgnoreParens());
  return IsLibraryClass(unresolved != nullptr ? unresolved->getTypeAsWritten() : operand.getType(),
                        "ElementsOf");
}

bool BeginsWithCast(const Expr& expression) {
  bool begins = false;
  ForEachEvaluated(expression, [&](const Expr& part) {
    begins |= isa<CXXFunctionalCastExpr, CXXUnresolvedConstructExpr, CXXTemporaryObjectExpr>(part) &&
              part.getBeginLoc() == expression.getBeginLoc();
  });
  return begins;
}

}  // namespace mn::tool
