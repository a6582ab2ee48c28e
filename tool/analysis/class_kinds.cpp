#include "analysis/class_kinds.hpp"

#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace mn::tool {
using namespace clang;

namespace {

bool IsStandardIterator(const CXXRecordDecl& record) {
  const auto declaresCategory = [](const CXXRecordDecl* each) {
    return !each->lookup(&each->getASTContext().Idents.get("iterator_category")).empty();
  };
  return IsInStandardLibrary(record) && record.hasTrivialDestructor() &&
         (declaresCategory(&record) ||
          !record.forallBases([&](const CXXRecordDecl* base) { return !declaresCategory(base); }));
}

bool HoldsLinkedIterator(QualType type, llvm::SmallPtrSetImpl<const CXXRecordDecl*>& seen) {
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || !seen.insert(record).second) return false;
  type = ElementOf(type);
  if (IsStandardClass(type, {"_Iterator_base12"})) return !record->hasTrivialDestructor();
  return llvm::any_of(
      IsStandardContainer(type) || IsStandardWrapper(type) ? StoredTypesOf(type) : PartsOf(*record),
      [&](QualType part) { return HoldsLinkedIterator(part, seen); });
}

}  // namespace

const CXXRecordDecl* RecordOf(QualType type) {
  const CXXRecordDecl* record = ElementOf(type)->getAsCXXRecordDecl();
  return record != nullptr ? record->getDefinition() : nullptr;
}

bool IsInStandardLibrary(const Decl& declaration) {
  const llvm::StringRef space = OutermostNamespaceOf(declaration);
  return space == "std" || space == "__gnu_cxx";
}

bool IsInRuntime(const Decl& declaration) { return OutermostNamespaceOf(declaration) == "mn"; }

bool IsStandardContainer(QualType type) {
  return IsStandardClass(
      type, {"basic_string", "vector", "deque", "list", "forward_list", "map", "multimap", "set", "multiset",
             "unordered_map", "unordered_multimap", "unordered_set", "unordered_multiset"});
}

bool IsStandardAdaptor(QualType type) { return IsStandardClass(type, {"queue", "stack", "priority_queue"}); }

bool IsStandardWrapper(QualType type) {
  return IsStandardClass(type, {"array", "optional", "pair", "tuple", "variant"}) || IsStandardAdaptor(type);
}

bool IsStandardPolicy(QualType type) {
  return IsStandardClass(type, {"allocator", "char_traits", "less", "greater", "hash", "equal_to"});
}

bool IsStandardView(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  return IsStandardClass(type, {"basic_string_view", "span", "initializer_list"}) ||
         (record != nullptr && IsStandardIterator(*record));
}

bool IsProxiedIterator(const CXXRecordDecl& record) {
  return (record.isInStdNamespace() && IsNamed(record, {"_Iterator_base12"})) ||
         llvm::any_of(record.bases(), [](const CXXBaseSpecifier& base) {
           return RecordOf(base.getType()) != nullptr && IsProxiedIterator(*RecordOf(base.getType()));
         });
}

bool HoldsLinkedIterator(QualType type) {
  llvm::SmallPtrSet<const CXXRecordDecl*, 16> seen;
  return HoldsLinkedIterator(type, seen);
}

QualType MemberTypeOf(const CXXRecordDecl& record, llvm::StringRef name) {
  if (const auto* alias =
          record.lookup(&record.getASTContext().Idents.get(name)).find_first<TypedefNameDecl>())
    return alias->getUnderlyingType();
  for (const CXXBaseSpecifier& specifier : record.bases()) {
    const CXXRecordDecl* base = RecordOf(specifier.getType());
    if (const QualType found = base != nullptr ? MemberTypeOf(*base, name) : QualType(); !found.isNull())
      return found;
  }
  return {};
}

bool IsSmartPointer(QualType type) {
  return IsStandardClass(type, {"unique_ptr", "shared_ptr", "weak_ptr", "shared_future", "future"});
}

bool IsTypeErased(QualType type) {
  return IsStandardClass(type, {"function", "move_only_function", "packaged_task", "any"});
}

bool IsSelfContainedHandle(QualType type) {
  static constexpr llvm::StringRef kNames[] = {"Coroutine", "ScopedCoroutine", "Lock",       "Signal",
                                               "Snapshot",  "Event",           "Completion", "OwnerId",
                                               "OwnerRef",  "ScopedPause"};
  return llvm::any_of(kNames, [&](llvm::StringRef name) { return IsLibraryClass(type, name); });
}

llvm::SmallVector<QualType, 8> StoredTypesOf(QualType type) {
  llvm::SmallVector<QualType, 8> types;
  for (const QualType argument : TypeArgumentsOf(type)) {
    if (!IsStandardPolicy(argument)) types.push_back(argument);
  }
  // An adaptor's first argument only repeats its container's.
  if (IsStandardAdaptor(type)) types.erase(types.begin());
  return types;
}

bool ClaimsCopy(const CXXRecordDecl& record) {
  bool isDeclared = false;
  for (const CXXConstructorDecl* constructor : record.ctors()) {
    unsigned qualifiers = 0;
    if (!constructor->isCopyConstructor(qualifiers)) continue;
    isDeclared = true;
    if ((qualifiers & Qualifiers::Const) != 0 && !constructor->isDeleted() &&
        constructor->getAccess() == AS_public && !constructor->isIneligibleOrNotSelected()) {
      return true;
    }
  }
  return !isDeclared && record.hasSimpleCopyConstructor() && !record.hasUserDeclaredMoveConstructor() &&
         !record.hasUserDeclaredMoveAssignment();
}

bool IsBytes(const CXXRecordDecl& record) {
  return record.hasTrivialCopyConstructor() && record.hasTrivialDestructor() && ClaimsCopy(record);
}

const CXXConstructorDecl* WrittenCopyOf(const CXXRecordDecl& record) {
  for (const CXXConstructorDecl* constructor : record.ctors()) {
    if (constructor->isCopyConstructor() && constructor->isUserProvided() && !constructor->isDeleted()) {
      return constructor;
    }
  }
  return nullptr;
}

bool IsRawStorage(const FieldDecl& field) {
  const QualType element = ElementOf(field.getType());
  const ASTContext& context = field.getASTContext();
  return field.getType()->isConstantArrayType() && (element->isCharType() || element->isStdByteType()) &&
         context.getTypeSize(field.getType()) >= context.getTypeSize(context.VoidPtrTy) &&
         (field.hasAttr<AlignedAttr>() || field.getParent()->isUnion());
}

bool IsNamed(const NamedDecl& declaration, llvm::ArrayRef<llvm::StringRef> names) {
  return declaration.getIdentifier() != nullptr && llvm::is_contained(names, declaration.getName());
}

bool IsOrDerivesFrom(const CXXRecordDecl* record, llvm::StringRef name) {
  if (record == nullptr || !record->hasDefinition()) return false;
  return (IsNamed(*record, {name}) && IsInLibrary(record)) ||
         llvm::any_of(record->bases(), [&](const CXXBaseSpecifier& base) {
           return IsOrDerivesFrom(base.getType()->getAsCXXRecordDecl(), name);
         });
}

bool IsStart(const FunctionDecl* function) {
  return function != nullptr && IsNamed(*function, {"StartCoroutine"}) && IsInRuntime(*function);
}

llvm::SmallVector<QualType, 4> OwnedTypesOf(QualType type) {
  if (!IsStandardOwner(type) && !IsStandardClass(type, {"unique_ptr", "shared_ptr"})) return {};
  return TypeArgumentsOf(type);
}

bool IsInsertion(const FunctionDecl& function) {
  return IsNamed(function, {"emplace", "emplace_back", "emplace_front", "insert", "insert_or_assign", "push",
                            "push_back", "push_front", "try_emplace"});
}

}  // namespace mn::tool
