#include "analysis/types.hpp"

#include "analysis/class_kinds.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang_compat.hpp"
#include "llvm/ADT/SmallPtrSet.h"

namespace mn::tool {
using namespace clang;

namespace {

const CXXRecordDecl* DefinitionOf(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr ? record->getDefinition() : nullptr;
}

void AppendTypes(llvm::ArrayRef<TemplateArgument> arguments, llvm::SmallVectorImpl<QualType>& types) {
  for (const TemplateArgument& argument : arguments) {
    if (argument.getKind() == TemplateArgument::Type) types.push_back(argument.getAsType());
    if (argument.getKind() == TemplateArgument::Pack) AppendTypes(argument.pack_elements(), types);
  }
}

/// The `T` of `std::enable_if_t<condition, T>`, which is all that such a type can turn out to be.
QualType WithoutEnableIf(QualType type) {
  const auto* member = type.isNull() ? nullptr : dyn_cast<DependentNameType>(type.getCanonicalType());
  const Type* scope = member != nullptr ? TypeNamedBy(member->getQualifier()) : nullptr;
  if (scope == nullptr || !IsStandardClass(QualType(scope, 0), {"enable_if"})) return type;
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(QualType(scope, 0));
  return arguments.empty() ? type : arguments.front();
}

/// Whether `type` is a class of the library that has `member`, or inherits it.
bool IsLibraryClassWith(QualType type, llvm::StringRef member) {
  const CXXRecordDecl* record = DefinitionOf(type);
  if (!IsInLibrary(record)) return false;
  const auto lacks = [&](const CXXRecordDecl* each) {
    return each->lookup(&each->getASTContext().Idents.get(member)).empty();
  };
  return !lacks(record) || (!record->isDependentContext() && !record->forallBases(lacks));
}

/// For a standard class that owns what its type arguments say, how many of those are its elements. The rest
/// are its policies, such as its allocator.
std::optional<std::size_t> ElementArgumentsOf(QualType type) {
  if (IsStandardClass(type, {"map", "multimap", "unordered_map", "unordered_multimap"})) return 2;
  if (IsStandardContainer(type) || IsStandardAdaptor(type) || IsStandardPolicy(type) ||
      IsStandardClass(type, {"valarray"}))
    return 1;
  return IsStandardWrapper(type) ? std::optional<std::size_t>(SIZE_MAX) : std::nullopt;
}

/// A search over what a type is made of. A container may hold the very class that holds it.
class TypeSearch {
 public:
  bool InvolvesMachine(QualType type) {
    type = ElementOf(type);
    if (IsLibraryClass(type, "Machine")) return true;
    const CXXRecordDecl* record = DefinitionOf(type);
    if (record == nullptr || !seen_.insert(record).second) return false;
    const auto involves = [this](QualType part) { return InvolvesMachine(part); };
    return llvm::any_of(TypeArgumentsOf(type), involves) || llvm::any_of(PartsOf(*record), involves);
  }

  bool DestructionIsObservable(QualType type) {
    if (!NeedsDestruction(type)) return false;
    type = ElementOf(type);
    const CXXRecordDecl* record = DefinitionOf(type);
    if (record == nullptr || type->isDependentType() || IsLibraryClass(type, "Machine")) return true;
    if (!seen_.insert(record).second) return false;
    const auto observable = [this](QualType part) { return DestructionIsObservable(part); };
    if (IsStandardClass(type, {"allocator"})) return false;
    if (IsStandardValue(type)) return llvm::any_of(TypeArgumentsOf(type), observable);
    const CXXDestructorDecl* destructor = record->getDestructor();
    return (destructor != nullptr && destructor->isUserProvided()) ||
           llvm::any_of(PartsOf(*record), observable);
  }

  bool CanHoldAddress(QualType type) {
    type = ElementOf(type);
    if (type->isDependentType() || type->isReferenceType()) return true;
    if (type->isPointerType()) return !type->isFunctionPointerType();
    if (!type->isRecordType()) return false;
    const CXXRecordDecl* record = DefinitionOf(type);
    const auto holds = [this](QualType part) { return CanHoldAddress(part); };
    if (IsStandardValue(type)) return llvm::any_of(TypeArgumentsOf(type), holds);
    if (record == nullptr || IsLibraryClass(type, "Machine")) return true;
    return seen_.insert(record).second && llvm::any_of(PartsOf(*record), holds);
  }

 private:
  llvm::SmallPtrSet<const CXXRecordDecl*, 16> seen_;
};

}  // namespace

const NamedDecl* ClassOf(QualType type) {
  if (type.isNull()) return nullptr;
  if (const CXXRecordDecl* record = type->getAsCXXRecordDecl()) return record;
  if (const auto* dependent = dyn_cast<TemplateSpecializationType>(type.getCanonicalType())) {
    return dependent->getTemplateName().getAsTemplateDecl();
  }
  if (const auto* undeduced = type->getAs<DeducedTemplateSpecializationType>()) {
    return undeduced->getTemplateName().getAsTemplateDecl();
  }
  return nullptr;
}

llvm::StringRef OutermostNamespaceOf(const Decl& declaration) {
  llvm::StringRef name;
  for (const DeclContext* context = declaration.getDeclContext(); context != nullptr;
       context = context->getParent()) {
    if (const auto* space = dyn_cast<NamespaceDecl>(context)) name = space->getName();
  }
  return name;
}

bool IsInLibrary(const NamedDecl* declaration) {
  if (declaration == nullptr) return false;
  const auto* space = dyn_cast<NamespaceDecl>(declaration->getDeclContext()->getRedeclContext());
  while (space != nullptr && space->isInline()) space = dyn_cast<NamespaceDecl>(space->getParent());
  return space != nullptr && space->getName() == "mn" &&
         space->getParent()->getRedeclContext()->isTranslationUnit();
}

bool IsLibraryClass(QualType type, llvm::StringRef name) {
  const NamedDecl* named = ClassOf(type);
  return named != nullptr && IsNamed(*named, {name}) && IsInLibrary(named);
}

bool IsStandardClass(QualType type, llvm::ArrayRef<llvm::StringRef> names) {
  const NamedDecl* named = ClassOf(type);
  return named != nullptr && named->isInStdNamespace() && IsNamed(*named, names);
}

std::optional<GeneratorKind> GeneratorKindOf(QualType type) {
  type = WithoutEnableIf(type);
  if (IsLibraryClass(type, "Enumerator")) return GeneratorKind::Enumerator;
  if (IsLibraryClass(type, "Enumerable")) return GeneratorKind::Enumerable;
  if (IsLibraryClass(type, "Machine")) return GeneratorKind::Machine;
  if (IsLibraryClass(type, "Routine")) return GeneratorKind::Routine;
  return std::nullopt;
}

llvm::SmallVector<QualType, 4> TypeArgumentsOf(QualType type) {
  type = WithoutEnableIf(type);
  llvm::SmallVector<QualType, 4> types;
  if (const auto* record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl())) {
    AppendTypes(record->getTemplateArgs().asArray(), types);
  } else if (const auto* dependent = dyn_cast<TemplateSpecializationType>(type.getCanonicalType())) {
    AppendTypes(dependent->template_arguments(), types);
  }
  return types;
}

llvm::ArrayRef<TemplateArgument> NeededArgumentsOf(const ClassTemplateSpecializationDecl& specialisation) {
  const llvm::ArrayRef<TemplateArgument> all = specialisation.getTemplateArgs().asArray();
  const TemplateParameterList& parameters =
      *specialisation.getSpecializedTemplate()->getMostRecentDecl()->getTemplateParameters();
  llvm::ArrayRef<TemplateArgument> needed = all;
  while (!needed.empty() &&
         isSubstitutedDefaultArgument(specialisation.getASTContext(), needed.back(),
                                      parameters.getParam(needed.size() - 1), all, parameters.getDepth()))
    needed = needed.drop_back();
  return needed;
}

llvm::SmallVector<QualType, 8> PartsOf(const CXXRecordDecl& record) {
  llvm::SmallVector<QualType, 8> parts;
  for (const CXXBaseSpecifier& base : record.bases()) parts.push_back(base.getType());
  for (const FieldDecl* field : record.fields()) parts.push_back(field->getType());
  return parts;
}

unsigned PackingOf(const RecordDecl& record) {
  const auto* packing = record.getAttr<MaxFieldAlignmentAttr>();
  return packing != nullptr ? packing->getAlignment() / record.getASTContext().getCharWidth() : 0;
}

QualType ElementOf(QualType type) {
  return QualType(type->getBaseElementTypeUnsafe(), 0).getCanonicalType().getUnqualifiedType();
}

bool InvolvesMachine(QualType type) { return TypeSearch().InvolvesMachine(type); }

bool NeedsDestruction(QualType type) {
  if (type->isReferenceType() || ElementOf(type)->isPointerType()) return false;
  return type->isDependentType() || type.isDestructedType() != QualType::DK_none || InvolvesMachine(type);
}

bool DestructionIsObservable(QualType type) { return TypeSearch().DestructionIsObservable(type); }

bool IsStandardOwner(QualType type) { return ElementArgumentsOf(type).has_value(); }

bool IsStandardValue(QualType type) {
  const std::optional<std::size_t> elements = ElementArgumentsOf(type);
  if (!elements) return false;
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(type);
  return llvm::all_of(llvm::drop_begin(arguments, std::min(*elements, arguments.size())), IsStandardValue);
}

bool IsInert(QualType type) {
  type = ElementOf(type.getNonReferenceType());
  const CXXRecordDecl* record = DefinitionOf(type);
  if (record == nullptr) return type->isScalarType() || type->isVoidType();
  // A pointer or a function only refers to the user's code.
  if (IsStandardClass(type, {"unique_ptr", "shared_ptr", "function"})) return true;
  return record->isInStdNamespace() ? llvm::all_of(TypeArgumentsOf(type), IsInert) : record->isTrivial();
}

bool CanHoldAddress(QualType type) { return TypeSearch().CanHoldAddress(type); }

bool DestructorMayThrow(QualType type) {
  const CXXRecordDecl* record = DefinitionOf(ElementOf(type));
  const CXXDestructorDecl* destructor = record != nullptr ? record->getDestructor() : nullptr;
  if (destructor == nullptr) return false;
  const auto* prototype = destructor->getType()->castAs<FunctionProtoType>();
  return !isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) && !prototype->isNothrow();
}

bool IsPlainScalar(QualType type) {
  return !type.isNull() && !type->isDependentType() && !type->isUndeducedType() && type->isScalarType();
}

bool MayBeReference(QualType type) {
  return type->isDependentType() && ClassOf(type) == nullptr && !type->isPointerType() &&
         !type->isArrayType();
}

bool IsHandedOverWait(const Expr& operand) {
  return IsCopiedWait(operand.getType()) ||
         (operand.isPRValue() && !operand.isTypeDependent() && IsLibraryClass(operand.getType(), "Routine"));
}

bool IsCopiedWait(QualType type) { return type->isNullPtrType() || IsLibraryClassWith(type, "CopiedWait"); }

bool GivesOvershoot(QualType type) { return IsLibraryClassWith(type, "TakeResult"); }

}  // namespace mn::tool
