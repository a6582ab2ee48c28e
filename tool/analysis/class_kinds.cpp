#include "analysis/class_kinds.hpp"

#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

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

class WordMapper {
 public:
  explicit WordMapper(const ASTContext& context)
      : context_(context), wordSize_(context.getTypeSizeInChars(context.VoidPtrTy).getQuantity()) {}

  void MapRecord(const CXXRecordDecl& record, std::int64_t offset, bool isPinned) {
    if (record.getNumVBases() != 0 || record.isInvalidDecl()) {
      failed = true;
      return;
    }
    // Which member of a union is there is unknown, and a written copy constructor may keep track of its
    // pointers.
    isPinned |= record.isUnion() || (WrittenCopyOf(record) != nullptr && !IsInStandardLibrary(record));
    const ASTRecordLayout& layout = context_.getASTRecordLayout(&record);
    for (const CXXBaseSpecifier& base : record.bases()) {
      Map(base.getType(), offset + layout.getBaseClassOffset(RecordOf(base.getType())).getQuantity(),
          isPinned);
    }
    for (const FieldDecl* field : record.fields()) {
      if (field->isBitField() || field->getType()->isIncompleteType()) continue;
      const std::int64_t at =
          offset + context_.toCharUnitsFromBits(layout.getFieldOffset(field->getFieldIndex())).getQuantity();
      if (IsRawStorage(*field)) {
        const std::int64_t size = context_.getTypeSizeInChars(field->getType()).getQuantity();
        for (std::int64_t part = 0; part + wordSize_ <= size && !failed; part += wordSize_)
          Mark(at + part, '?');
      } else {
        Map(field->getType(), at, isPinned);
      }
    }
    // Another compiler may order a closure's captures differently, so its numbers are watched too.
    if (!record.isLambda() || words.empty()) return;
    for (const FieldDecl* field : record.fields()) {
      if (!field->getType()->isScalarType() || CanHoldAddress(field->getType())) continue;
      const std::int64_t at =
          offset + context_.toCharUnitsFromBits(layout.getFieldOffset(field->getFieldIndex())).getQuantity();
      Mark(at - (at % wordSize_), '?');
    }
  }

  std::string words;
  bool failed = false;

 private:
  static constexpr std::int64_t kMostWords = 256;

  void Map(QualType type, std::int64_t offset, bool isPinned) {
    if (const ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
      const QualType element = array->getElementType();
      const std::int64_t stride = context_.getTypeSizeInChars(element).getQuantity();
      for (std::int64_t index = 0; index < array->getSize().getSExtValue() && !failed; index++) {
        const unsigned before = marks_;
        Map(element, offset + (index * stride), isPinned);
        if (marks_ == before) return;
      }
    } else if (type->isReferenceType() || (type->isPointerType() && !type->isFunctionPointerType())) {
      Mark(offset, isPinned ? '?' : type->isReferenceType() ? 'r' : 'p');
    } else if (const CXXRecordDecl* record = RecordOf(type); record != nullptr && !KeepsToItself(type)) {
      MapRecord(*record, offset, isPinned);
    }
  }

  /// Whether all the pointers in such an object are its own business.
  static bool KeepsToItself(QualType type) {
    return IsStandardContainer(type) || IsSmartPointer(type) || IsTypeErased(type) ||
           IsSelfContainedHandle(type) || GeneratorKindOf(type) ||
           (IsStandardWrapper(type) && !CanHoldAddress(type));
  }

  void Mark(std::int64_t offset, char letter) {
    marks_++;
    failed |= offset % wordSize_ != 0 || offset / wordSize_ >= kMostWords;
    if (failed) return;
    const auto index = static_cast<std::size_t>(offset / wordSize_);
    if (words.size() <= index) words.resize(index + 1, '.');
    words[index] = letter;
  }

  const ASTContext& context_;
  std::int64_t wordSize_;
  unsigned marks_ = 0;
};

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

bool IsStandardWrapper(QualType type) {
  return IsStandardClass(
      type, {"array", "optional", "pair", "tuple", "variant", "queue", "stack", "priority_queue"});
}

bool IsStandardView(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  return IsStandardClass(type, {"basic_string_view", "span", "initializer_list"}) ||
         (record != nullptr && IsStandardIterator(*record));
}

bool IsSmartPointer(QualType type) {
  return IsStandardClass(type, {"unique_ptr", "shared_ptr", "weak_ptr", "shared_future", "future"});
}

bool IsTypeErased(QualType type) {
  return IsStandardClass(type, {"function", "move_only_function", "packaged_task", "any"});
}

bool IsSelfContainedHandle(QualType type) {
  static constexpr llvm::StringRef kNames[] = {"Coroutine", "ScopedCoroutine", "Lock", "Signal", "Snapshot"};
  return llvm::any_of(kNames, [&](llvm::StringRef name) { return IsLibraryClass(type, name); });
}

llvm::SmallVector<QualType, 8> StoredTypesOf(QualType type) {
  llvm::SmallVector<QualType, 8> types;
  for (const QualType argument : TypeArgumentsOf(type)) {
    if (!IsStandardClass(argument, {"allocator", "char_traits", "less", "greater", "hash", "equal_to"})) {
      types.push_back(argument);
    }
  }
  // An adaptor's first argument only repeats its container's.
  if (IsStandardClass(type, {"queue", "stack", "priority_queue"})) types.erase(types.begin());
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
  return field.getType()->isConstantArrayType() && (element->isCharType() || element->isStdByteType()) &&
         (field.hasAttr<AlignedAttr>() || field.getParent()->isUnion());
}

std::optional<std::string> WordsOf(const CXXRecordDecl& record) {
  const ASTContext& context = record.getASTContext();
  WordMapper mapper(context);
  mapper.MapRecord(record, 0, false);
  const bool isPacked =
      !mapper.failed && !mapper.words.empty() &&
      context.getASTRecordLayout(&record).getAlignment() < context.getTypeAlignInChars(context.VoidPtrTy);
  return mapper.failed || isPacked ? std::nullopt : std::optional(mapper.words);
}

}  // namespace mn::tool
