#include "plan/passes/spill/unresolved.hpp"

#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

/// Whether some function that `call` may turn out to call takes `position` by reference and returns one.
bool MayReturnArgument(const CallExpr& call, unsigned position) {
  const auto* overloads = dyn_cast<OverloadExpr>(call.getCallee()->IgnoreParenImpCasts());
  return overloads != nullptr && llvm::any_of(overloads->decls(), [&](const NamedDecl* candidate) {
           const FunctionDecl* function = candidate->getUnderlyingDecl()->getAsFunction();
           return function != nullptr && function->getReturnType()->isReferenceType() &&
                  position < function->getNumParams() &&
                  function->getParamDecl(position)->getType()->isReferenceType();
         });
}

}  // namespace

bool IsComputed(const Expr& expression) {
  const Expr* inner = expression.IgnoreParens();
  if (const auto* call = dyn_cast<CallExpr>(inner); call != nullptr && call->getNumArgs() == 1) {
    const auto* name = dyn_cast<UnresolvedLookupExpr>(call->getCallee());
    const auto isCast = [](const NamedDecl* candidate) {
      return candidate->isInStdNamespace() &&
             (candidate->getName() == "move" || candidate->getName() == "forward");
    };
    if (name != nullptr && name->getName().isIdentifier() && name->getQualifier() &&
        llvm::any_of(name->decls(), isCast)) {
      return !IsStableName(call->getArg(0));
    }
  }
  if (const auto* conversion = dyn_cast<ExplicitCastExpr>(inner)) {
    return !conversion->getTypeAsWritten()->isReferenceType();
  }
  return !IsStableName(inner) && !UsesMemberPointer(*inner) &&
         isa<CallExpr, CXXUnresolvedConstructExpr, BinaryOperator, UnaryOperator, LambdaExpr,
             ArraySubscriptExpr, ConditionalOperator, CXXFoldExpr, DependentCoawaitExpr>(inner);
}

QualType ParameterFor(const Expr& argument, const Expr& parent) {
  const std::optional<CallShape> call = ShapeOfCall(parent);
  if (!call || call->callee == nullptr) return {};
  for (const auto [position, candidate] : llvm::enumerate(call->arguments)) {
    if (isa<PackExpansionExpr>(candidate) || position >= call->callee->getNumParams()) break;
    const ParmVarDecl* parameter = call->callee->getParamDecl(position);
    if (candidate == &argument || parameter->isParameterPack()) {
      return llvm::is_contained(call->arguments, &argument) ? parameter->getType().getNonPackExpansionType()
                                                            : QualType();
    }
  }
  return {};
}

bool LooksLikeClass(const Expr& expression) {
  const Expr* inner = expression.IgnoreParenImpCasts()->IgnoreImplicit();
  const std::optional<CallShape> call = ShapeOfCall(*inner);
  return isa<CXXUnresolvedConstructExpr>(inner) ||
         (call && call->callee != nullptr && ClassOf(call->callee->getReturnType()) != nullptr);
}

void FindReferredScalars(const Expr& expression, llvm::DenseSet<const Expr*>& found) {
  const auto* call = dyn_cast<CallExpr>(expression.IgnoreParens());
  if (call == nullptr || !call->isTypeDependent() || isa<CXXOperatorCallExpr>(call)) return;
  for (const auto [position, argument] : llvm::enumerate(call->arguments())) {
    if (!MayReturnArgument(*call, position)) continue;
    if (argument->isPRValue() && IsPlainScalar(argument->getType())) found.insert(argument);
    FindReferredScalars(*argument, found);
  }
}

QualType ArrayBehind(const Expr& operand, QualType parameter, const ASTContext& context) {
  const auto* list = dyn_cast<InitListExpr>(&operand);
  if (list == nullptr || list->getNumInits() == 0 ||
      llvm::any_of(list->inits(), llvm::IsaPred<PackExpansionExpr>) || parameter.isNull() ||
      parameter->isDependentType() || !IsStandardClass(parameter, {"initializer_list"})) {
    return {};
  }
  const QualType element = TypeArgumentsOf(parameter).front();
  return context.getConstantArrayType(element, llvm::APInt(32, list->getNumInits()), nullptr,
                                      ArraySizeModifier::Normal, 0);
}

bool CanHoldEach(const Expr& pattern) {
  bool isPlain = IsComputed(pattern);
  ForEachEvaluated(
      pattern, [&](const Expr& part) { isPlain &= !isa<LambdaExpr, PackExpansionExpr, CXXFoldExpr>(part); });
  return isPlain;
}

QualType TargetOfList(const Expr& list, const Expr& parent) {
  if (const auto* construction = dyn_cast<CXXUnresolvedConstructExpr>(&parent))
    return construction->isListInitialization() ? construction->getTypeAsWritten() : QualType();
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(&parent)) return cast->getTypeAsWritten();
  return ParameterFor(list, parent);
}

bool CopiesElements(QualType target) {
  if (target.isNull()) return false;
  target = target.getNonReferenceType();
  if (target->isArrayType() ||
      IsStandardClass(target, {"array", "deque", "initializer_list", "list", "set", "vector"}))
    return true;
  const NamedDecl* named = ClassOf(target);
  if (const auto* pattern = dyn_cast_or_null<ClassTemplateDecl>(named)) named = pattern->getTemplatedDecl();
  const auto* record = dyn_cast_or_null<CXXRecordDecl>(named);
  return record != nullptr && record->hasDefinition() && record->isAggregate() &&
         llvm::all_of(PartsOf(*record->getDefinition()), [](QualType part) {
           return !part->isReferenceType() &&
                  (part->isScalarType() || MayBeReference(part) || CopiesElements(part) ||
                   IsStandardClass(part, {"basic_string"}));
         });
}

bool MayHaveTimedDefault(const Expr& call) {
  const auto* written = dyn_cast<CallExpr>(&call);
  if (written == nullptr || !IsUnresolved(call)) return false;
  const auto hasOne = [&](const NamedDecl* candidate) {
    const FunctionDecl* function =
        candidate != nullptr ? candidate->getUnderlyingDecl()->getAsFunction() : nullptr;
    if (function == nullptr || function->getNumParams() <= written->getNumArgs()) return false;
    return llvm::any_of(
        function->parameters().drop_front(written->getNumArgs()), [](const ParmVarDecl* each) {
          return each->hasDefaultArg() &&
                 (each->hasUninstantiatedDefaultArg() || each->hasUnparsedDefaultArg() ||
                  each->getDefaultArg()->isInstantiationDependent() || !IsTimeless(*each->getDefaultArg()));
        });
  };
  const auto* overloads = dyn_cast<OverloadExpr>(written->getCallee()->IgnoreParenImpCasts());
  return overloads != nullptr ? llvm::any_of(overloads->decls(), hasOne) : hasOne(written->getDirectCallee());
}

bool IsPassedByValue(const Expr& argument, const Expr& call) {
  const auto* written = dyn_cast<CallExpr>(&call);
  if (written == nullptr || isa<CXXOperatorCallExpr>(written)) return false;
  const auto found = llvm::find(written->arguments(), &argument);
  const auto before = llvm::make_range(written->arg_begin(), found);
  if (found == written->arg_end() || llvm::any_of(before, llvm::IsaPred<PackExpansionExpr>)) return false;
  const unsigned position = std::distance(before.begin(), before.end());

  const auto copies = [&](const NamedDecl* candidate) {
    const FunctionDecl* function = candidate->getUnderlyingDecl()->getAsFunction();
    if (function == nullptr) return false;
    if (position >= function->getNumParams()) return function->isVariadic();
    const QualType type = function->getParamDecl(position)->getType();
    // An array, or a class that converts, may be looked into rather than copied.
    return IsPlainScalar(type) ? !type->isPointerType() && !argument.getType()->isRecordType()
                               : !type->isReferenceType() && function->getASTContext().hasSameUnqualifiedType(
                                                                 type, argument.getType());
  };
  const Expr* callee = written->getCallee()->IgnoreParenImpCasts();
  if (const auto* overloads = dyn_cast<OverloadExpr>(callee))
    return overloads->getNumDecls() > 0 && llvm::all_of(overloads->decls(), copies);
  return written->getDirectCallee() != nullptr && copies(written->getDirectCallee());
}

}  // namespace mn::tool
