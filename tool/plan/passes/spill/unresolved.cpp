#include "plan/passes/spill/unresolved.hpp"

#include "analysis/effects.hpp"
#include "analysis/expressions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "plan/passes/spill/likely_operators.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The operands of an infix operator or the branches of `?:`, whose type the whole is likely to have.
llvm::SmallVector<const Expr*, 4> SourcesOfType(const Expr& expression) {
  if (const auto* choice = dyn_cast<ConditionalOperator>(&expression))
    return {choice->getTrueExpr(), choice->getFalseExpr()};
  return IsInfix(expression) ? OperandsOf(expression) : llvm::SmallVector<const Expr*, 4>();
}

const CXXRecordDecl* AggregateOf(QualType type) {
  const CXXRecordDecl* record = type->isDependentType() ? nullptr : type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && record->isAggregate() ? record : nullptr;
}

bool IsSequenceContainer(QualType type) { return IsStandardClass(type, {"deque", "list", "set", "vector"}); }

}  // namespace

bool IsInfix(const Expr& expression) {
  const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(&expression);
  return isa<BinaryOperator>(expression) || (overloaded != nullptr && overloaded->isInfixBinaryOp());
}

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
  if (!inner->isTypeDependent()) return inner->isPRValue() && inner->getType()->isRecordType();
  const std::optional<CallShape> call = ShapeOfCall(*inner);
  return isa<CXXUnresolvedConstructExpr>(inner) ||
         (call && call->callee != nullptr && ClassOf(call->callee->getReturnType()) != nullptr) ||
         llvm::any_of(SourcesOfType(*inner), [](const Expr* each) { return LooksLikeClass(*each); });
}

bool IsSurelyNoClass(const Expr& expression) {
  const Expr* inner = expression.IgnoreParens();
  if (!inner->isTypeDependent()) return !inner->getType()->isRecordType();
  if (const std::optional<Sequence> sequence = AsSequence(*inner))
    return IsSurelyNoClass(*sequence->first) && IsSurelyNoClass(*sequence->second);
  const std::optional<CallShape> call = ShapeOfCall(*inner);
  const QualType result = call && call->callee != nullptr ? call->callee->getReturnType() : QualType();
  return isa<CoyieldExpr>(inner) || (!result.isNull() && (result->isVoidType() || IsPlainScalar(result)));
}

bool MayBeOverloadedComma(const Expr& comma, const Sequence& sequence) {
  const Expr* second = sequence.second->IgnoreParens();
  return comma.isTypeDependent() && !IsSurelyNoClass(*sequence.first) && !isa<CoyieldExpr>(second) &&
         !second->getType()->isVoidType();
}

bool HasConversions(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && !record->getVisibleConversionFunctions().empty();
}

bool MayBeHandedBack(const Expr& argument, const Expr& call) {
  const auto* written = dyn_cast<CallExpr>(&call);
  if (written == nullptr || isa<CXXOperatorCallExpr>(written)) return false;
  const auto* overloads = dyn_cast<OverloadExpr>(written->getCallee()->IgnoreParenImpCasts());
  const auto position =
      static_cast<unsigned>(std::distance(written->arg_begin(), llvm::find(written->arguments(), &argument)));
  return overloads != nullptr && position < written->getNumArgs() &&
         llvm::any_of(
             overloads->decls(),
             [&](const NamedDecl* candidate) {
               const FunctionDecl* function = candidate->getUnderlyingDecl()->getAsFunction();
               return function != nullptr && function->getReturnType()->isReferenceType() &&
                      position < function->getNumParams() &&
                      function->getParamDecl(position)->getType()->isReferenceType();
             });
}

bool MayBindConversion(QualType parameter) {
  if (!parameter->isReferenceType() || parameter->isDependentType()) return false;
  const QualType target = parameter.getNonReferenceType();
  const CXXRecordDecl* record = target->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() ||
      (parameter->isLValueReferenceType() && !target.isConstQualified()))
    return false;
  return llvm::any_of(record->ctors(), [](const CXXConstructorDecl* constructor) {
    return constructor->isConvertingConstructor(false) && constructor->getMinRequiredArguments() == 1 &&
           !constructor->isCopyOrMoveConstructor();
  });
}

QualType ElementOfArrayBehind(const Expr& operand, QualType target) {
  const auto* list = dyn_cast<InitListExpr>(&operand);
  if (list == nullptr || list->getNumInits() == 0 || target.isNull() || target->isDependentType()) return {};
  if (IsStandardClass(target, {"initializer_list"})) return TypeArgumentsOf(target).front();
  // Nothing can tell when the array of a plain container's plain elements ends.
  const bool isNoticed = !target->isReferenceType() && IsSequenceContainer(target) &&
                         (!IsStandardValue(target) || DestructionIsObservable(target));
  return isNoticed ? TypeArgumentsOf(target).front() : QualType();
}

QualType TargetInList(const Expr& element, const InitListExpr& list, QualType whole) {
  if (whole.isNull() || whole->isDependentType()) return {};
  whole = whole.getNonReferenceType();
  if (const ArrayType* array = whole->getAsArrayTypeUnsafe()) return array->getElementType();
  if (IsSequenceContainer(whole) || IsStandardClass(whole, {"initializer_list"}))
    return TypeArgumentsOf(whole).front();
  const CXXRecordDecl* record = AggregateOf(whole);
  if (record == nullptr || record->isUnion()) return {};
  for (const auto [part, written] : llvm::zip(PartsOf(*record), list.inits())) {
    // With braces left out, one member takes several elements.
    const bool mayTakeSeveral = (part->isArrayType() || AggregateOf(part)) && !isa<InitListExpr>(written);
    if (mayTakeSeveral || isa<PackExpansionExpr, DesignatedInitExpr>(written)) break;
    if (written == &element) return part;
  }
  return {};
}

bool MayLeaveOutWork(const InitListExpr& list, QualType target) {
  const CXXRecordDecl* record = AggregateOf(target);
  if (record == nullptr || record->hasTrivialDefaultConstructor()) return false;
  return list.getNumInits() < PartsOf(*record).size() ||
         llvm::any_of(list.inits(), llvm::IsaPred<InitListExpr>);
}

bool ConvertsByCode(const Expr& operand, QualType target) {
  if (target->isReferenceType() || target->isDependentType() ||
      isa<PackExpansionExpr, InitListExpr, DesignatedInitExpr>(operand))
    return false;
  if (target->isScalarType()) return !operand.isTypeDependent() && operand.getType()->isRecordType();
  return target->isRecordType() && AggregateOf(target) == nullptr &&
         ClassOf(operand.getType()) != ClassOf(target);
}

bool IsPlainPattern(const Expr& pattern) {
  bool isPlain = true;
  ForEachEvaluated(
      pattern, [&](const Expr& part) { isPlain &= !isa<LambdaExpr, PackExpansionExpr, CXXFoldExpr>(part); });
  return isPlain;
}

bool HasComputedElements(const PackExpansionExpr& expansion) {
  return IsComputed(*expansion.getPattern()) && IsPlainPattern(*expansion.getPattern());
}

QualType TargetOfOperand(const Expr& operand, const Expr& parent) {
  if (const auto* construction = dyn_cast<CXXUnresolvedConstructExpr>(&parent))
    return construction->isListInitialization() ? construction->getTypeAsWritten() : QualType();
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(&parent)) return cast->getTypeAsWritten();
  return IsInfix(parent) && IsUnresolved(parent) ? ConversionForOperator(operand, parent)
                                                 : ParameterFor(operand, parent);
}

bool CopiesElements(QualType target) {
  if (target.isNull()) return false;
  target = target.getNonReferenceType();
  if (target->isArrayType() || IsSequenceContainer(target) ||
      IsStandardClass(target, {"array", "initializer_list"}))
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

llvm::ArrayRef<ParmVarDecl*> LikelyDefaultsOf(const Expr& call) {
  if (!IsUnresolved(call) || !isa<CallExpr>(call) || isa<CXXOperatorCallExpr>(call)) return {};
  const CallShape shape = *ShapeOfCall(call);
  if (shape.callee == nullptr || shape.callee->isTemplated() ||
      shape.callee->hasCXXExplicitFunctionObjectParameter() ||
      shape.arguments.size() >= shape.callee->getNumParams() ||
      llvm::any_of(shape.arguments, llvm::IsaPred<PackExpansionExpr>))
    return {};
  const llvm::ArrayRef<ParmVarDecl*> rest = shape.callee->parameters().drop_front(shape.arguments.size());
  const auto isKnown = [](const ParmVarDecl* each) {
    return each->hasDefaultArg() && !each->hasUninstantiatedDefaultArg() && !each->hasUnparsedDefaultArg();
  };
  return llvm::all_of(rest, isKnown) ? rest : llvm::ArrayRef<ParmVarDecl*>();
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
