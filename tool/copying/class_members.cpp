// The part of TypeJudge that goes through a class's members, to make its fact.
#include "analysis/class_kinds.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "clang_compat.hpp"
#include "copying/class_facts.hpp"

namespace mn::tool {
using namespace clang;

namespace {

using MemberKind = ClassFact::Member::Kind;

/// Beyond this a class's addresses count as hidden, so that its fact stays short.
constexpr std::size_t kMostMembers = 256;

/// Whether `record` holds more of its own kind, in a container.
bool IsRecursive(const CXXRecordDecl& record) {
  llvm::SmallPtrSet<const CXXRecordDecl*, 16> seen;
  for (auto pending = PartsOf(record); !pending.empty();) {
    const QualType type = pending.pop_back_val();
    const CXXRecordDecl* part = RecordOf(type);
    if (part == &record) return true;
    if (part == nullptr || !seen.insert(part).second || IsSmartPointer(ElementOf(type))) continue;
    if (IsInStandardLibrary(*part)) {
      llvm::append_range(pending, TypeArgumentsOf(ElementOf(type)));
    } else {
      llvm::append_range(pending, PartsOf(*part));
    }
  }
  return false;
}

constexpr llvm::StringRef kStringStreams[] = {"basic_istringstream", "basic_ostringstream",
                                              "basic_stringstream"};

bool IsStringStream(QualType type) { return IsStandardClass(type, kStringStreams); }

/// Whether its layout is the same after lowering, and under another compiler.
bool HasSureLayout(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || IsStandardContainer(ElementOf(type)) || IsSmartPointer(ElementOf(type)))
    return true;
  return !record->isLambda() && !IsLibraryClass(ElementOf(type), "Machine") &&
         llvm::all_of(PartsOf(*record), HasSureLayout);
}

/// Whether a copy of each member is a copy of it, as far as its own declaration shows.
bool IsMemberwise(const CXXRecordDecl& record) {
  if (record.isUnion() || record.isLambda() || record.getNumVBases() != 0 || record.isInvalidDecl() ||
      IsInRuntime(record) || IsProxiedIterator(record))
    return false;
  if (IsInStandardLibrary(record)) {
    const bool isReserved = record.getIdentifier() != nullptr && record.getName().starts_with("_");
    return IsStandardWrapper(TypeDeclaredBy(record)) ||
           (record.hasTrivialDestructor() && ClaimsCopy(record)) ||
           (isReserved && WrittenCopyOf(record) == nullptr && !record.hasUserDeclaredDestructor());
  }
  const auto takesOverCopying = [](const CXXConstructorDecl* constructor) {
    return constructor->isCopyConstructor() && !constructor->isDefaulted();
  };
  const bool isMoveOnly =
      (record.hasUserDeclaredMoveConstructor() || record.hasUserDeclaredMoveAssignment()) &&
      !ClaimsCopy(record);
  return !isMoveOnly && llvm::none_of(record.ctors(), takesOverCopying) && !IsRecursive(record);
}

bool RunsWrittenCode(const CXXRecordDecl& record) {
  const auto isWritten = [](const CXXMethodDecl* method) {
    const auto* constructor = dyn_cast<CXXConstructorDecl>(method);
    return method->isUserProvided() &&
           (constructor != nullptr ? constructor->isMoveConstructor() : isa<CXXDestructorDecl>(method));
  };
  return !IsInStandardLibrary(record) && llvm::any_of(record.methods(), isWritten);
}

std::optional<MemberKind> KindOfWord(QualType type) {
  if (type->isReferenceType())
    return type->isFunctionReferenceType() ? std::nullopt : std::optional(MemberKind::Reference);
  if (type->isPointerType() && !type->isFunctionPointerType()) return MemberKind::Pointer;
  return IsAddressInteger(type) ? std::optional(MemberKind::Pinned) : std::nullopt;
}

/// Calls `visit(type, offset, field)` on each base and field. It gives false to stop.
template <class Visit>
bool ForEachMember(const CXXRecordDecl& record, Visit visit) {
  const ASTContext& context = record.getASTContext();
  const ASTRecordLayout& layout = context.getASTRecordLayout(&record);
  return llvm::all_of(record.bases(),
                      [&](const CXXBaseSpecifier& base) {
                        return base.isVirtual() ||
                               visit(base.getType(),
                                     layout.getBaseClassOffset(RecordOf(base.getType())).getQuantity(),
                                     nullptr);
                      }) &&
         llvm::all_of(record.fields(), [&](const FieldDecl* field) {
           return field->isBitField() || field->getType()->isIncompleteType() ||
                  visit(field->getType(),
                        context.toCharUnitsFromBits(layout.getFieldOffset(field->getFieldIndex()))
                            .getQuantity(),
                        field);
         });
}

}  // namespace

const ClassFact* TypeJudge::OpenFactOf(const CXXRecordDecl& record) {
  if (const auto [known, isNew] = open_.try_emplace(&record); !isNew) return known->second.get();
  auto fact = std::make_unique<ClassFact>();
  if (!IsMemberwise(record) || !HasSureLayout(TypeDeclaredBy(record)) || !ListMembers(record, *fact))
    return nullptr;
  return (open_[&record] = std::move(fact)).get();
}

bool TypeJudge::ListMembers(const CXXRecordDecl& record, ClassFact& fact) {
  const QualType type = TypeDeclaredBy(record);
  fact.size = context_.getTypeSizeInChars(type).getQuantity();
  const bool isListed =
      ForEachMember(record, [&](QualType member, std::int64_t offset, const FieldDecl* field) {
        fact.hides |= field != nullptr && IsRawStorage(*field);
        return ListMember(member, offset, field == nullptr, fact);
      });
  fact.isWritten |= RunsWrittenCode(record);
  if (VerdictOf(type) == true) {
    fact.isUncopyable = fact.isAnchored = false;
  } else {
    // Its destructor is there to use what the stream has gathered, which a copy's would do too.
    const bool printsTwice = RunsWrittenCode(record) && llvm::any_of(PartsOf(record), IsStringStream);
    fact.isUncopyable |= printsTwice || code.FreesWhatItShares(record);
    fact.isAnchored |= code.MayHideItself(record);
  }
  return isListed && fact.members.size() <= kMostMembers;
}

bool TypeJudge::ListMember(QualType type, std::int64_t offset, bool isBase, ClassFact& fact) {
  const bool isArray = type->isArrayType();
  const std::optional<MemberKind> word = KindOfWord(context_.getBaseElementType(type));
  if (word && !isArray) {
    fact.members.push_back({offset, *word});
    return true;
  }
  if (word == MemberKind::Pinned) fact.hides = true;
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr && word != MemberKind::Pointer && !HasVerdict(type)) return true;
  // Such a base only decides which members the class has, and may keep its own private.
  if (isBase && IsInStandardLibrary(*record) && record->isEmpty() && record->hasTrivialDestructor())
    return true;

  const std::optional<ClassFact> inner = HasVerdict(type) ? std::nullopt : FactOf(type);
  const bool isListable =
      inner && inner->kind == ClassFact::Kind::Class && (!inner->isClosed || IsBytes(*record));
  if (isListable && (!isArray || (inner->members.empty() && !inner->isWritten))) {
    for (ClassFact::Member member : inner->members) {
      member.offset += offset;
      fact.members.push_back(member);
    }
    fact.isUncopyable |= inner->isUncopyable;
    fact.isWritten |= inner->isWritten;
    fact.hides |= inner->hides;
    fact.isAnchored |= inner->isAnchored;
    return true;
  }
  fact.members.push_back({offset, MemberKind::Typed, type.getUnqualifiedType()});
  // A base's constructor may overwrite what the derived class keeps in its padding, and its virtual table.
  return canName_(type.getUnqualifiedType()) && !type.isVolatileQualified() &&
         (!isBase || IsStandardContainer(type));
}

void TypeJudge::ListAddresses(QualType type, std::int64_t offset, bool isPinned, ClassFact& fact) {
  if (const ConstantArrayType* array = context_.getAsConstantArrayType(type)) {
    const std::int64_t stride = context_.getTypeSizeInChars(array->getElementType()).getQuantity();
    for (std::int64_t index = 0;
         index < array->getSize().getSExtValue() && fact.members.size() <= kMostMembers; index++) {
      const std::size_t before = fact.members.size();
      ListAddresses(array->getElementType(), offset + (index * stride), isPinned, fact);
      if (fact.members.size() == before) break;
    }
    return;
  }
  if (const std::optional<MemberKind> word = KindOfWord(type))
    return fact.members.push_back({offset, isPinned ? MemberKind::Pinned : *word});
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || IsSelfContainedHandle(type)) return;
  if (IsSmartPointer(type)) {
    fact.hides |= HasRoom(TypeArgumentsOf(type).front());
  } else if (IsTypeErased(type) || GeneratorKindOf(type) || record->isInvalidDecl()) {
    fact.hides = true;
  } else if (IsStandardContainer(type) || IsStandardClass(type, {"optional", "variant"}) ||
             record->isUnion()) {
    fact.hides |= CanHoldAddress(type) || TargetsOf(type).hasAll;
  } else {
    // A written copy constructor may keep track of its pointers, and of what they lead to.
    const bool copiesItself = WrittenCopyOf(*record) != nullptr && !IsInStandardLibrary(*record);
    fact.hides |= record->getNumVBases() != 0 && CanHoldAddress(type);
    fact.isAnchored |= !isPinned && !copiesItself && VerdictOf(type) != true && code.MayHideItself(*record);
    ForEachMember(*record, [&](QualType member, std::int64_t at, const FieldDecl* field) {
      fact.hides |= (field != nullptr && IsRawStorage(*field)) ||
                    (copiesItself && !record->hasTrivialDestructor() && member->isPointerType() &&
                     HasRoom(member->getPointeeType()));
      ListAddresses(member, offset + at, isPinned || copiesItself || IsProxiedIterator(*record), fact);
      return true;
    });
  }
}

ClassFact TypeJudge::ClosedFactOf(const CXXRecordDecl& record) {
  const QualType type = TypeDeclaredBy(record);
  ClassFact fact;
  fact.kind = HasSureLayout(type) ? ClassFact::Kind::Class : ClassFact::Kind::Closure;
  fact.isClosed = true;
  fact.size = context_.getTypeSizeInChars(type).getQuantity();
  ListAddresses(type, 0, false, fact);
  if (fact.members.size() > kMostMembers) {
    fact.members.clear();
    fact.hides = true;
  }
  // No size can match, so all its words are watched.
  if (fact.kind == ClassFact::Kind::Closure && InvolvesMachine(type)) fact.size = 0;
  Contents contents;
  AddContents(type, Place::Inlined, true, contents);
  fact.isSealed = !contents.sealed.Empty();
  fact.isUncopyable = !CopyCompiles(type);
  if (HoldsLinkedIterator(type)) fact.isUncopyable = fact.isAnchored = true;
  return fact;
}

ClassFact TypeJudge::FactOfClosure(const CXXRecordDecl& closure) {
  ClassFact fact = ClosedFactOf(closure);
  const auto isAddress = [](const FieldDecl* field) {
    return KindOfWord(field->getType()).value_or(MemberKind::Pinned) != MemberKind::Pinned;
  };
  if (!closure.field_empty() && llvm::all_of(closure.fields(), isAddress)) {
    fact.kind = ClassFact::Kind::Captures;
  } else if (!fact.members.empty() && closure.getLambdaCaptureDefault() == LCD_ByCopy) {
    // Another compiler may order these captures differently, so the numbers are watched too.
    const std::int64_t word = context_.getTypeSizeInChars(context_.VoidPtrTy).getQuantity();
    ForEachMember(closure, [&](QualType type, std::int64_t offset, const FieldDecl* /*field*/) {
      if (type->isScalarType() && !KindOfWord(type) && offset % word == 0)
        fact.members.push_back({offset, MemberKind::Pinned});
      return true;
    });
  }
  return fact;
}

std::optional<ClassFact> TypeJudge::FactOfStandard(QualType type) {
  struct Family {
    llvm::StringRef name;
    llvm::SmallVector<llvm::StringRef, 4> classes;
    std::size_t elements;
  };
  static const Family kFamilies[] = {
      {"kVector", {"vector"}, 1},
      {"kDeque", {"deque"}, 1},
      {"kList", {"list"}, 1},
      {"kForwardList", {"forward_list"}, 1},
      {"kTree", {"set", "multiset"}, 1},
      {"kTree", {"map", "multimap"}, 2},
      {"kHashTable", {"unordered_set", "unordered_multiset"}, 1},
      {"kHashTable", {"unordered_map", "unordered_multimap"}, 2},
      {"kString", {"basic_string"}, SIZE_MAX},
      {"kOptional", {"optional"}, SIZE_MAX},
      {"kVariant", {"variant"}, SIZE_MAX},
      {"kStream", llvm::to_vector<4>(kStringStreams), SIZE_MAX},
  };
  ClassFact fact;
  if (IsStandardClass(type, {"function"})) {
    fact.kind = ClassFact::Kind::Function;
    fact.hides = true;
    return fact;
  }
  const auto* family =
      llvm::find_if(kFamilies, [&](const Family& each) { return IsStandardClass(type, each.classes); });
  if (family == std::end(kFamilies)) return std::nullopt;
  fact.kind = ClassFact::Kind::Standard;
  fact.family = family->name;
  fact.isSealed = family->name == "kDeque";
  // The runtime does not look at a comparison, a hash or an allocator.
  const Parts stored = StoredTypesOf(type);
  for (std::size_t index = family->elements; index < stored.size(); index++) {
    fact.hides |= CanHoldAddress(stored[index]);
    fact.isUncopyable |= !CopyCompiles(stored[index]);
  }
  return fact;
}

}  // namespace mn::tool
