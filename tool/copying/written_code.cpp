#include "copying/written_code.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "clang/AST/DeclTemplate.h"

namespace mn::tool {
using namespace clang;

namespace {

bool AnyPart(const Stmt* code, llvm::function_ref<bool(const Stmt&)> test) {
  return code != nullptr && (test(*code) || llvm::any_of(ChildrenOf(*code), [&](const Stmt* child) {
                               return AnyPart(child, test);
                             }));
}

bool AnyPart(const FunctionDecl& function, llvm::function_ref<bool(const Stmt&)> test) {
  const auto* constructor = dyn_cast<CXXConstructorDecl>(&function);
  const auto initialises = [&](const CXXCtorInitializer* init) { return AnyPart(init->getInit(), test); };
  return AnyPart(function.getBody(), test) ||
         (constructor != nullptr && llvm::any_of(constructor->inits(), initialises));
}

bool MayOwn(QualType type) {
  return type->isPointerType() && !type->isFunctionPointerType() &&
         !(type->getPointeeType()->isCharType() && type->getPointeeType().isConstQualified());
}

bool HoldsErased(QualType type) {
  type = ElementOf(type);
  if (IsTypeErased(type)) return true;
  return (IsStandardContainer(type) || IsStandardWrapper(type)) &&
         llvm::any_of(StoredTypesOf(type), HoldsErased);
}

/// Whether `part` makes a pointer or a closure that could lead to the object whose member this is.
bool HandsOutThis(const Stmt& part) {
  const auto namesThis = [](const Stmt& each) {
    const auto* member = dyn_cast<CXXDependentScopeMemberExpr>(&each);
    return isa<CXXThisExpr, UnresolvedMemberExpr>(each) || (member != nullptr && member->isImplicitAccess());
  };
  if (isa<LambdaExpr>(part))
    return AnyPart(&part, namesThis) || cast<LambdaExpr>(part).getCaptureDefault() == LCD_ByRef;
  if (const auto* unary = dyn_cast<UnaryOperator>(&part))
    return unary->getOpcode() == UO_AddrOf && AnyPart(&part, namesThis);
  const auto* expression = dyn_cast<Expr>(&part);
  if (expression == nullptr || isa<MemberExpr, CXXDependentScopeMemberExpr, CastExpr, ParenExpr>(part))
    return false;
  if (!expression->getType().isNull() && IsStandardClass(expression->getType(), {"reference_wrapper"}))
    return true;
  return llvm::any_of(part.children(), [](const Stmt* child) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (const auto* object =
            dyn_cast_or_null<UnaryOperator>(operand != nullptr ? operand->IgnoreParenImpCasts() : nullptr))
      operand = object->getSubExpr();
    return operand != nullptr && isa<CXXThisExpr>(operand->IgnoreParenImpCasts());
  });
}

}  // namespace

bool IsAddressInteger(QualType type) {
  while (const auto* alias = type->getAs<TypedefType>()) {
    if (alias->getDecl()->getName() == "uintptr_t" || alias->getDecl()->getName() == "intptr_t") return true;
    type = alias->desugar();
  }
  return false;
}

bool ExposesAddresses(const Expr& pointer) {
  const QualType to = pointer.getType();
  const QualType from = pointer.IgnoreParenCasts()->getType();
  if (to.isNull() || from.isNull() || !to->isPointerType() ||
      (!from->isPointerType() && !from->isArrayType()))
    return false;
  const QualType bytes = to->getPointeeType();
  const QualType held = ElementOf(from->isPointerType() ? from->getPointeeType() : from);
  return (bytes->isVoidType() || bytes->isCharType() || bytes->isStdByteType()) && !held->isDependentType() &&
         CanHoldAddress(held);
}

const FunctionDecl* WrittenCode::DefinitionOf(const FunctionDecl& function) const {
  const FunctionDecl* definition = isShared_ ? DefinitionSeenEverywhere(function) : function.getDefinition();
  return definition != nullptr && definition->getBody() != nullptr && !definition->isDependentContext()
             ? definition
             : nullptr;
}

const FunctionDecl* WrittenCode::TextOf(const FunctionDecl& function) const {
  const FunctionDecl* pattern = function.getTemplateInstantiationPattern(false);
  const FunctionDecl& text = pattern != nullptr ? *pattern : function;
  const FunctionDecl* definition = isShared_ ? text.getFirstDecl() : text.getDefinition();
  return definition != nullptr && definition->doesThisDeclarationHaveABody() ? definition : nullptr;
}

bool WrittenCode::FreesWhatItShares(const CXXRecordDecl& record) const {
  const CXXDestructorDecl* destructor = record.getDestructor();
  if (destructor == nullptr || !destructor->isUserProvided() || record.hasUserDeclaredCopyConstructor() ||
      IsInStandardLibrary(record) || IsInRuntime(record) ||
      llvm::none_of(record.fields(),
                    [](const FieldDecl* field) { return MayOwn(ElementOf(field->getType())); }))
    return false;
  const FunctionDecl* text = TextOf(*destructor);
  if (text == nullptr) return true;
  const auto isPointerMember = [](const Expr* argument) {
    const auto* member = dyn_cast<MemberExpr>(argument->IgnoreParenCasts());
    return member != nullptr && MayOwn(member->getType());
  };
  return AnyPart(*text, [&](const Stmt& part) {
    const auto* call = dyn_cast<CallExpr>(&part);
    if (call == nullptr) return isa<CXXDeleteExpr>(part);
    const auto* method = dyn_cast<CXXMemberCallExpr>(call);
    // Another of its own members may do the freeing.
    return llvm::any_of(call->arguments(), isPointerMember) ||
           (method != nullptr &&
            isa<CXXThisExpr>(method->getImplicitObjectArgument()->IgnoreParenImpCasts()) &&
            (method->getMethodDecl() == nullptr || !method->getMethodDecl()->isConst()));
  });
}

bool WrittenCode::MayHideItself(const CXXRecordDecl& record) const {
  if (IsInStandardLibrary(record) || IsInRuntime(record) || record.isLambda()) return false;
  const auto holdsErased = [](QualType part) {
    const CXXRecordDecl* inner = RecordOf(part);
    return HoldsErased(part) ||
           (inner != nullptr && !IsInStandardLibrary(*inner) && llvm::any_of(PartsOf(*inner), HoldsErased));
  };
  if (llvm::none_of(PartsOf(record), holdsErased)) return false;
  const CXXRecordDecl* pattern = record.getTemplateInstantiationPattern();
  return llvm::any_of((pattern != nullptr ? *pattern : record).decls(), [&](const Decl* member) {
    if (const auto* field = dyn_cast<FieldDecl>(member))
      return AnyPart(field->getInClassInitializer(), HandsOutThis);
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(member->getAsFunction());
    if (method == nullptr || !method->isUserProvided() || method->isStatic() || method->isConst() ||
        method->isPureVirtual() || isa<CXXDestructorDecl>(method))
      return false;
    const FunctionDecl* text = TextOf(*method);
    return text == nullptr || (CoroutineBodyOf(*text) == nullptr && AnyPart(*text, HandsOutThis));
  });
}

bool WrittenCode::Disguises(const FunctionDecl& function) {
  const FunctionDecl* definition = DefinitionOf(function);
  if (definition == nullptr || IsInStandardLibrary(function) || IsInRuntime(function) ||
      GeneratorKindOf(function.getReturnType()))
    return false;
  if (const auto [known, isNew] = disguising_.try_emplace(definition, false); !isNew) return known->second;
  const bool disguises = AnyPart(*definition, [this](const Stmt& part) {
    if (const auto* conversion = dyn_cast<CastExpr>(&part))
      return conversion->getCastKind() == CK_PointerToIntegral || ExposesAddresses(*conversion) ||
             (isa<CXXReinterpretCastExpr, CStyleCastExpr, BuiltinBitCastExpr>(conversion) &&
              conversion->getCastKind() != CK_NoOp && conversion->getType()->isPointerType() &&
              conversion->getType()->getPointeeType()->isPointerType());
    if (const auto* creation = dyn_cast<CXXNewExpr>(&part))
      return creation->getNumPlacementArgs() != 0 && CanHoldAddress(creation->getAllocatedType());
    const std::optional<CallShape> call = isa<Expr>(part) ? ShapeOfCall(cast<Expr>(part)) : std::nullopt;
    return call && call->callee != nullptr && Disguises(*call->callee);
  });
  return disguising_[definition] = disguises;
}

}  // namespace mn::tool
