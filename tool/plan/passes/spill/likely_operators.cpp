#include "plan/passes/spill/likely_operators.hpp"

#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Basic/SourceManager.h"
#include "plan/passes/spill/unresolved.hpp"

namespace mn::tool {
using namespace clang;

namespace {

using Functions = llvm::SmallVector<const FunctionDecl*, 4>;

/// A specialisation goes by its template, since another unit may not have instantiated it.
const CXXRecordDecl* ClassAsWritten(QualType type) {
  const NamedDecl* named = ClassOf(type.isNull() ? type : type.getNonReferenceType());
  if (const auto* made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(named))
    named = made->getSpecializedTemplate();
  if (const auto* pattern = dyn_cast_or_null<ClassTemplateDecl>(named)) named = pattern->getTemplatedDecl();
  const auto* record = dyn_cast_or_null<CXXRecordDecl>(named);
  return record != nullptr ? record->getCanonicalDecl() : nullptr;
}

bool IsDeclaredBefore(const Decl& declaration, const Expr& use) {
  return declaration.getLocation().isValid() &&
         declaration.getASTContext().getSourceManager().isBeforeInTranslationUnit(declaration.getLocation(),
                                                                                  use.getExprLoc());
}

/// The class of `type` and its bases, as far as they are defined ahead of `use`.
llvm::SmallSetVector<const CXXRecordDecl*, 4> FamilyOf(QualType type, const Expr& use) {
  llvm::SmallSetVector<const CXXRecordDecl*, 4> family;
  const auto add = [&](QualType each) {
    const CXXRecordDecl* record = ClassAsWritten(each);
    if (record != nullptr && record->hasDefinition() && IsDeclaredBefore(*record->getDefinition(), use))
      family.insert(record);
  };
  add(type);
  for (std::size_t next = 0; next < family.size(); next++) {
    for (const CXXBaseSpecifier& base : family[next]->bases()) add(base.getType());
  }
  return family;
}

void AddFunction(const NamedDecl* candidate, Functions& functions) {
  if (const FunctionDecl* function = candidate->getUnderlyingDecl()->getAsFunction())
    functions.push_back(function);
}

Functions MembersOf(QualType type, DeclarationName name, const Expr& use) {
  Functions members;
  for (const CXXRecordDecl* record : FamilyOf(type, use)) {
    for (const NamedDecl* member : record->getDefinition()->lookup(name)) AddFunction(member, members);
  }
  return members;
}

const UnresolvedLookupExpr* LookupOf(const Expr& operation) {
  if (const auto* fold = dyn_cast<CXXFoldExpr>(&operation)) return fold->getCallee();
  const auto* call = dyn_cast<CXXOperatorCallExpr>(&operation);
  return call != nullptr ? dyn_cast<UnresolvedLookupExpr>(call->getCallee()) : nullptr;
}

/// The binary operators in sight of `operation` that may take a `type` on their left.
Functions OperatorsFor(QualType type, BinaryOperatorKind kind, const Expr& operation) {
  const auto family = FamilyOf(type, operation);
  const OverloadedOperatorKind overloaded = BinaryOperator::getOverloadedOperator(kind);
  if (family.empty() || overloaded == OO_None) return {};
  const DeclarationName name =
      family.front()->getASTContext().DeclarationNames.getCXXOperatorName(overloaded);

  Functions found;
  if (const UnresolvedLookupExpr* lookup = LookupOf(operation)) {
    for (const NamedDecl* candidate : lookup->decls()) AddFunction(candidate, found);
  }
  for (const CXXRecordDecl* record : family) {
    for (const NamedDecl* candidate : record->getEnclosingNamespaceContext()->lookup(name)) {
      if (IsDeclaredBefore(*candidate->getCanonicalDecl(), operation)) AddFunction(candidate, found);
    }
    for (const FriendDecl* each : record->getDefinition()->friends()) {
      const NamedDecl* candidate = each->getFriendDecl();
      if (candidate != nullptr && candidate->getDeclName() == name) AddFunction(candidate, found);
    }
  }
  llvm::erase_if(found, [&](const FunctionDecl* function) {
    if (function->getNumParams() != 2) return true;
    const QualType left = function->getParamDecl(0)->getType();
    const CXXRecordDecl* record = ClassAsWritten(left);
    return record != nullptr ? !family.contains(record) : !left->isDependentType();
  });
  llvm::copy_if(MembersOf(type, name, operation), std::back_inserter(found),
                [](const FunctionDecl* member) { return member->getNumNonObjectParams() == 1; });
  return found;
}

BinaryOperatorKind KindOf(const Expr& infix) {
  const auto* call = dyn_cast<CXXOperatorCallExpr>(&infix);
  return call != nullptr ? BinaryOperator::getOverloadedOpcode(call->getOperator())
                         : cast<BinaryOperator>(infix).getOpcode();
}

bool IsNumber(QualType type) { return IsPlainScalar(type) && type->isArithmeticType(); }

/// Null unless they are the same, or both numbers, which no guess here tells apart.
QualType Shared(QualType first, QualType second) {
  if (first.isNull() || second.isNull()) return {};
  const auto bare = [](QualType type) { return type.getNonReferenceType()->getCanonicalTypeUnqualified(); };
  const bool areAlike = bare(first) == bare(second) || (IsNumber(bare(first)) && IsNumber(bare(second)));
  return areAlike ? first.getNonReferenceType() : QualType();
}

QualType SharedResultOf(const Functions& functions) {
  QualType shared = functions.empty() ? QualType() : functions.front()->getDeclaredReturnType();
  for (const FunctionDecl* function : functions) shared = Shared(shared, function->getDeclaredReturnType());
  return shared;
}

QualType LikelyTypeOf(const Expr& expression);

QualType LikelyResultOf(const CallExpr& call) {
  const Expr* callee = call.getCallee()->IgnoreParenImpCasts();
  if (const auto* member = dyn_cast<CXXDependentScopeMemberExpr>(callee);
      member != nullptr && !member->isImplicitAccess() && !member->isArrow()) {
    return SharedResultOf(MembersOf(LikelyTypeOf(*member->getBase()), member->getMember(), call));
  }
  Functions candidates;
  if (const auto* overloads = dyn_cast<OverloadExpr>(callee)) {
    for (const NamedDecl* candidate : overloads->decls()) AddFunction(candidate, candidates);
  } else if (call.getDirectCallee() != nullptr) {
    candidates.push_back(call.getDirectCallee());
  }
  return SharedResultOf(candidates);
}

/// The only type that the class `type` converts to, if that is a number and no operator in sight takes it.
QualType NumberBehind(QualType type, BinaryOperatorKind kind, const Expr& operation) {
  const auto family = FamilyOf(type, operation);
  if (family.size() != 1 || !OperatorsFor(type, kind, operation).empty()) return {};
  const auto conversions = family.front()->getDefinition()->getVisibleConversionFunctions();
  const auto* only =
      llvm::hasSingleElement(conversions) ? dyn_cast<CXXConversionDecl>(*conversions.begin()) : nullptr;
  return only != nullptr && !only->isExplicit() && IsNumber(only->getConversionType())
             ? only->getConversionType()
             : QualType();
}

QualType LikelyResultOf(BinaryOperatorKind kind, const Expr& first, const Expr& second,
                        const Expr& operation) {
  if (BinaryOperator::isAssignmentOp(kind)) return {};
  const QualType left = LikelyTypeOf(first);
  if (const Functions overloads = OperatorsFor(left, kind, operation); !overloads.empty())
    return SharedResultOf(overloads);
  if (kind == BO_Comma && (!left.isNull() || IsSurelyNoClass(first))) return LikelyTypeOf(second);
  return Shared(IsNumber(left) ? left : NumberBehind(left, kind, operation), LikelyTypeOf(second));
}

/// Null where the text does not say.
QualType LikelyTypeOf(const Expr& expression) {
  const Expr* inner = expression.IgnoreParens();
  if (!inner->isTypeDependent()) return inner->getType();
  QualType type = inner->getType();
  if (const auto* choice = dyn_cast<ConditionalOperator>(inner)) {
    type = Shared(LikelyTypeOf(*choice->getTrueExpr()), LikelyTypeOf(*choice->getFalseExpr()));
  } else if (IsInfix(*inner)) {
    const llvm::SmallVector<const Expr*, 4> operands = OperandsOf(*inner);
    type = LikelyResultOf(KindOf(*inner), *operands.front(), *operands.back(), *inner);
  } else if (const auto* fold = dyn_cast<CXXFoldExpr>(inner)) {
    const llvm::SmallVector<const Expr*, 4> operands = OperandsOf(*fold);
    type = LikelyResultOf(fold->getOperator(), *operands.front(), *operands.back(), *fold);
  } else if (const auto* call = dyn_cast<CallExpr>(inner)) {
    type = isa<CXXOperatorCallExpr>(call) ? QualType() : LikelyResultOf(*call);
  } else if (isa<DependentCoawaitExpr>(inner)) {
    const QualType wait = LikelyTypeOf(*OperandOf(*inner));
    const bool isRoutine = !wait.isNull() && !wait->isDependentType() && IsLibraryClass(wait, "Routine");
    type = isRoutine ? TypeArgumentsOf(wait).front() : QualType();
  }
  return type.isNull() || type->isUndeducedType() || MayBeReference(type) ? QualType() : type;
}

bool HasNoTruth(const Expr& operand) {
  const Expr* inner = operand.IgnoreParens();
  const QualType type = LikelyTypeOf(*inner);
  if (const std::optional<Sequence> sequence = AsSequence(*inner); sequence && type.isNull())
    return sequence->kind != BO_Comma && HasNoTruth(*sequence->first);
  if (type.isNull() || type->isDependentType()) return false;
  if (!inner->isTypeDependent()) return type->isRecordType() && !HasConversions(type);
  const auto family = FamilyOf(type, operand);
  return !family.empty() && llvm::none_of(family, [](const CXXRecordDecl* record) {
    const CXXRecordDecl& definition = *record->getDefinition();
    return !definition.getVisibleConversionFunctions().empty() || definition.hasAnyDependentBases();
  });
}

/// Whether `function` is likely to accept a right operand of type `right`, which is null if unknown.
bool Accepts(const FunctionDecl& function, QualType right) {
  const auto takesAnyValue = [](const ParmVarDecl* parameter) {
    const QualType type = parameter->getType();
    return !type->isDependentType() &&
           (!type->isReferenceType() || type.getNonReferenceType().isConstQualified());
  };
  return llvm::all_of(function.parameters(), takesAnyValue) &&
         (right.isNull() || !Shared(function.parameters().back()->getType(), right).isNull());
}

}  // namespace

bool IsLikelyOverloaded(const Expr& operation, const Sequence& sequence) {
  const QualType left = LikelyTypeOf(*sequence.first);
  const QualType right = LikelyTypeOf(*sequence.second);
  return HasNoTruth(*sequence.first) ||
         llvm::any_of(OperatorsFor(left, sequence.kind, operation),
                      [&](const FunctionDecl* function) { return Accepts(*function, right); });
}

QualType ConversionForOperator(const Expr& operand, const Expr& operation) {
  if (!IsInfix(operation) || AsSequence(operation) || BinaryOperator::isAssignmentOp(KindOf(operation)))
    return {};
  const llvm::SmallVector<const Expr*, 4> operands = OperandsOf(operation);
  return &operand == operands.front() && IsNumber(LikelyTypeOf(*operands.back()))
             ? NumberBehind(LikelyTypeOf(operand), KindOf(operation), operation)
             : QualType();
}

bool MustFoldInSteps(const CXXFoldExpr& fold, bool suspends) {
  const BinaryOperatorKind kind = fold.getOperator();
  if (!fold.isLeftFold() || BinaryOperator::isLogicalOp(kind) || BinaryOperator::isAssignmentOp(kind))
    return false;
  const Expr* init = fold.getInit();
  const QualType first = LikelyTypeOf(init != nullptr ? *init : *fold.getPattern());
  if (suspends && kind != BO_Comma) return !IsPlainScalar(first);
  const Functions overloads = init != nullptr ? OperatorsFor(first, kind, fold) : Functions();
  if (suspends) return !overloads.empty();
  // An inline operator of a plain class is likely to be seen to keep no address.
  const auto makesObjectToKeep = [](const FunctionDecl* function) {
    const QualType result = function->getDeclaredReturnType();
    return !result->isReferenceType() &&
           (function->isTemplated() || !function->getCanonicalDecl()->isInlined() ||
            result->isUndeducedType() || DestructionIsObservable(result));
  };
  return llvm::any_of(overloads, makesObjectToKeep) && !IsStandardValue(first) &&
         IsPlainPattern(*fold.getPattern());
}

}  // namespace mn::tool
