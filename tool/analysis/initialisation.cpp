#include "analysis/initialisation.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "analysis/types.hpp"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"
#include "clang_compat.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// An operator or a literal's suffix that only the scope of its use may be able to find.
bool IsFreeOperator(const CallExpr& call) {
  const FunctionDecl* callee = call.getDirectCallee();
  return isa<UserDefinedLiteral, CXXOperatorCallExpr>(call) && callee != nullptr &&
         !isa<CXXMethodDecl>(callee) && callee->getFirstDecl()->getFriendObjectKind() == Decl::FOK_None;
}

bool ExtraMoveIsInvisible(QualType type) {
  const CXXRecordDecl* record = ElementOf(type)->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition()) return true;
  if (GeneratorKindOf(type)
          ? GeneratorKindOf(type) != GeneratorKind::Machine
          : IsSelfContainedHandle(type) ||
                IsStandardClass(type, {"unique_ptr", "shared_ptr", "weak_ptr", "function", "vector"}))
    return true;
  if (IsInRuntime(*record) || IsStandardClass(type, {"array", "optional", "pair", "tuple", "variant"})) {
    return llvm::all_of(TypeArgumentsOf(type), ExtraMoveIsInvisible);
  }
  if (IsStandardValue(type)) return true;
  const auto isOwn = [](const CXXMethodDecl* method) {
    const auto* constructor = dyn_cast<CXXConstructorDecl>(method);
    const bool special =
        constructor != nullptr ? constructor->isCopyOrMoveConstructor() : isa<CXXDestructorDecl>(method);
    return special && (method->isUserProvided() || method->isDeleted());
  };
  return llvm::none_of(record->methods(), isOwn) && llvm::all_of(PartsOf(*record), ExtraMoveIsInvisible);
}

bool IsMovable(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record == nullptr || record->needsImplicitMoveConstructor() ||
         record->needsImplicitCopyConstructor() ||
         llvm::any_of(record->ctors(), [](const CXXConstructorDecl* constructor) {
           return constructor->isCopyOrMoveConstructor() && !constructor->isDeleted();
         });
}

}  // namespace

bool IsExtended(const Expr& expression) {
  const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression);
  return temporary != nullptr && temporary->getStorageDuration() == SD_Automatic;
}

bool DirectInitIsSame(Sema& sema, QualType type, const Expr& init) {
  const Expr* source = AsWritten(&init);
  if (type->isDependentType() || source->isTypeDependent()) return false;
  if (sema.Context.hasSameUnqualifiedType(type, source->getType()) && source->isPRValue()) return true;
  if (!type->isRecordType()) return !source->getType()->isRecordType();

  const auto* construction = dyn_cast<CXXConstructExpr>(init.IgnoreImplicit());
  if (construction == nullptr || CallsConsteval(init)) return false;
  const SourceLocation at = source->getBeginLoc();
  Expr* argument = const_cast<Expr*>(source);
  const InitializationSequence direct(sema, InitializedEntity::InitializeTemporary(type.getUnqualifiedType()),
                                      InitializationKind::CreateDirect(at, at, at), argument);
  return !direct.Failed() && llvm::any_of(direct.steps(), [&](const InitializationSequence::Step& step) {
    return step.Kind == InitializationSequence::SK_ConstructorInitialization &&
           step.Function.Function->getCanonicalDecl() == construction->getConstructor()->getCanonicalDecl();
  });
}

bool CanBeMovedUnnoticed(QualType type) { return IsMovable(type) && ExtraMoveIsInvisible(type); }

bool CanBeMovedInto(QualType type, const Expr& user) {
  // A parameter may be moved once more, but an aggregate's element is built in place.
  return ShapeOfCall(user) ? IsMovable(type) : CanBeMovedUnnoticed(type);
}

std::optional<std::string> PrintDefaultArgument(const Expr& argument, const ASTContext& context) {
  struct Qualifier : PrinterHelper {
    PrintingPolicy policy;
    bool reachable = true;

    explicit Qualifier(const PrintingPolicy& base) : policy(base) {}
    bool handledStmt(Stmt* statement, llvm::raw_ostream& out) override {
      reachable &= !isa<LambdaExpr>(statement);
      if (const auto* call = dyn_cast<CallExpr>(statement); call != nullptr && IsFreeOperator(*call)) {
        out << "(";
        handledStmt(const_cast<Expr*>(call->getCallee()->IgnoreImplicit()), out);
        out << ")(";
        llvm::interleaveComma(call->arguments(), out,
                              [&](const Expr* each) { each->printPretty(out, this, policy); });
        out << ")";
        return true;
      }
      const auto* reference = dyn_cast<DeclRefExpr>(statement);
      if (reference == nullptr) return false;
      const ValueDecl* named = reference->getDecl();
      reachable &= named->getAccess() != AS_private && named->getAccess() != AS_protected;
      out << "::";
      named->getNameForDiagnostic(out, policy, true);
      return true;
    }
  };
  Qualifier qualifier(QualifiedPrintingPolicy(context));
  std::string text;
  llvm::raw_string_ostream out(text);
  argument.printPretty(out, &qualifier, qualifier.policy, 0, " ", &context);
  return qualifier.reachable ? std::optional(text) : std::nullopt;
}

bool CallsUsersGet(const DecompositionDecl& decomposition) {
  const auto holds = [](const BindingDecl* binding) { return binding->getHoldingVar() != nullptr; };
  return llvm::any_of(decomposition.bindings(), holds) &&
         !IsStandardClass(decomposition.getType().getNonReferenceType(), {"pair", "tuple", "array"});
}

bool TypeIsDeduced(const VarDecl& variable) {
  const QualType written = variable.getTypeSourceInfo()->getType();
  return written->getContainedDeducedType() != nullptr || written->isIncompleteArrayType();
}

bool IsDeclaredPlainAuto(const VarDecl& variable) {
  const auto placeholder =
      variable.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc().getAs<AutoTypeLoc>();
  return placeholder && !placeholder.isDecltypeAuto() && !variable.getType().isVolatileQualified();
}

}  // namespace mn::tool
