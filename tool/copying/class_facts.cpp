#include "copying/class_facts.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace mn::tool {
using namespace clang;

namespace {

const Type* KeyOf(QualType type) { return ElementOf(type).getTypePtr(); }

/// A type that holds itself, through a container, is taken not to be what is asked until the rest is known.
template <class Compute>
bool Remembered(llvm::DenseMap<const Type*, bool>& memo, QualType type, Compute compute) {
  if (const auto [known, isNew] = memo.try_emplace(KeyOf(type), false); !isNew) return known->second;
  const bool answer = compute();
  return memo[KeyOf(type)] = answer;
}

/// The waits and guards that the runtime takes apart: each holds its type arguments, or the last of them.
std::optional<llvm::SmallVector<QualType, 8>> PartsOfRuntimeClass(QualType type,
                                                                  const CXXRecordDecl& record) {
  if (!IsInRuntime(record) || record.getIdentifier() == nullptr) return std::nullopt;
  llvm::SmallVector<QualType, 8> parts;
  const llvm::StringRef name = record.getName();
  if (GeneratorKindOf(type) || IsSelfContainedHandle(type) || IsCopiedWait(type) ||
      name == "GeneratorIterator") {
    return parts;
  }
  llvm::append_range(parts, TypeArgumentsOf(type));
  if (name == "Group" || name == "BranchPack") {
    parts.erase(parts.begin());
    llvm::erase_if(parts, [](QualType part) { return part->isVoidType(); });
    return parts;
  }
  const bool holdsArgument = llvm::is_contained<std::initializer_list<llvm::StringRef>>(
      {"Finally", "WaitUntil", "WaitWhile", "BranchList", "ElementsOf", "Tween", "Gathered"}, name);
  return holdsArgument ? std::optional(parts) : std::nullopt;
}

}  // namespace

bool TypeSet::Meets(const TypeSet& other) const {
  if (hasAll) return !other.Empty();
  if (other.hasAll) return !types.empty();
  return llvm::any_of(types, [&](const Type* type) { return other.types.contains(type); });
}

TypeJudge::TypeJudge(const ASTContext& context, bool isShared, std::function<bool(QualType)> canName)
    : code(isShared), context_(context), canName_(std::move(canName)) {
  FindVerdicts();
}

std::optional<TypeJudge::Parts> TypeJudge::VisiblePartsOf(QualType type) {
  type = ElementOf(type);
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || type->isDependentType()) return Parts();
  if (IsStandardContainer(type) || IsStandardClass(type, {"optional", "variant"})) return StoredTypesOf(type);
  if (auto parts = PartsOfRuntimeClass(type, *record)) return parts;
  return OpenFactOf(*record) != nullptr ? std::optional(PartsOf(*record)) : std::nullopt;
}

bool TypeJudge::IsClosed(QualType type) { return !VisiblePartsOf(type); }

bool TypeJudge::CopyCompiles(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr) return !ElementOf(type)->isRecordType();
  return ClaimsCopy(*record) && !CopyIsBroken(type);
}

// Whether a copy constructor that is declared would fail to compile, or has been ruled out by the user.
bool TypeJudge::CopyIsBroken(QualType type) {
  type = ElementOf(type);
  if (const std::optional<bool> verdict = VerdictOf(type)) return !*verdict;
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || IsSmartPointer(type) || IsTypeErased(type) || IsStandardView(type) ||
      IsSelfContainedHandle(type) || GeneratorKindOf(type)) {
    return false;
  }
  return Remembered(broken_, type, [&] {
    const auto fails = [this](QualType argument) { return !CopyCompiles(argument); };
    if (IsStandardContainer(type) || IsStandardWrapper(type)) return llvm::any_of(StoredTypesOf(type), fails);
    if (const CXXConstructorDecl* written = WrittenCopyOf(*record)) {
      // The body of a template's has not been checked unless the program uses it.
      if (!written->isTemplateInstantiation() || written->isDefined()) return false;
      if (llvm::any_of(TypeArgumentsOf(type), fails)) return true;
      if (!TypeArgumentsOf(type).empty()) return false;
      return llvm::any_of(PartsOf(*record), fails);
    }
    return code.FreesWhatItShares(*record) ||
           llvm::any_of(PartsOf(*record), [this](QualType part) { return CopyIsBroken(part); });
  });
}

bool TypeJudge::CanCopy(QualType type) {
  if (const std::optional<bool> verdict = VerdictOf(type)) return *verdict;
  const std::optional<Parts> parts = VisiblePartsOf(type);
  const std::optional<ClassFact> fact = FactOf(type);
  if (fact && fact->isUncopyable) return false;
  if (!parts) return (fact && fact->family == "kStream") || CopyCompiles(type);
  const bool isRebuiltByRuntime =
      !IsStandardContainer(ElementOf(type)) || IsStandardClass(ElementOf(type), {"vector", "deque", "list"});
  return llvm::all_of(*parts, [&](QualType part) {
    return CanCopy(part) && (isRebuiltByRuntime || (CopyCompiles(part) && !HoldsFrame(part)));
  });
}

bool TypeJudge::HoldsFrame(QualType type) {
  if (GeneratorKindOf(ElementOf(type))) return true;
  return llvm::any_of(VisiblePartsOf(type).value_or(Parts()),
                      [this](QualType part) { return HoldsFrame(part); });
}

bool TypeJudge::Pins(QualType type) {
  type = ElementOf(type);
  const std::optional<ClassFact> fact = FactOf(type);
  const auto isPinned = [](const ClassFact::Member& member) {
    return member.kind == ClassFact::Member::Kind::Pinned;
  };
  if (fact && llvm::any_of(fact->members, isPinned)) return true;
  const Parts parts = VisiblePartsOf(type).value_or(Parts());
  const bool isKeyed = fact && (fact->family == "kTree" || fact->family == "kHashTable");
  return (isKeyed && CanHoldAddress(parts.front())) ||
         llvm::any_of(parts, [this](QualType part) { return Pins(part); });
}

bool TypeJudge::Hides(QualType type) {
  type = ElementOf(type);
  return Remembered(hiding_, type, [&] {
    const std::optional<ClassFact> fact = FactOf(type);
    return (fact && fact->hides) || llvm::any_of(VisiblePartsOf(type).value_or(Parts()),
                                                 [this](QualType part) { return Hides(part); });
  });
}

bool TypeJudge::HasRoom(QualType pointee) const {
  const bool isUnsure = IsShared() && pointee->isRecordType() && !IsStandardValue(pointee);
  const CXXRecordDecl* record = RecordOf(pointee);
  return isUnsure || pointee->isVoidType() || CanHoldAddress(pointee) ||
         (record != nullptr && record->isPolymorphic());
}

const Contents& TypeJudge::ContentsOf(QualType type) {
  if (const auto known = contents_.find(KeyOf(type)); known != contents_.end()) return *known->second;
  auto contents = std::make_unique<Contents>();
  AddContents(type, Place::Inlined, false, *contents);
  return *(contents_[KeyOf(type)] = std::move(contents));
}

void TypeJudge::AddContents(QualType type, Place place, bool isInClosed, Contents& contents) {
  const auto setFor = [&](Place where) -> TypeSet& {
    return where == Place::Inlined  ? contents.inlined
           : where == Place::Open   ? contents.open
           : where == Place::Sealed ? contents.sealed
                                    : contents.shared;
  };
  type = ElementOf(type);
  const bool isNew = setFor(place).types.insert(type.getTypePtr());
  const CXXRecordDecl* record = RecordOf(type);
  if (type->isDependentType()) {
    for (const Place any : {Place::Inlined, Place::Open, Place::Sealed})
      setFor(std::max(place, any)).hasAll = true;
    return;
  }
  // Inline parts are finite, and a type may be among them both in a closed class and outside one.
  if (record == nullptr || (!isNew && place != Place::Inlined) || IsSelfContainedHandle(type)) return;

  const bool isSealed = isInClosed || IsStandardClass(type, {"deque", "any"});
  const Place buffer = std::max(place, isSealed ? Place::Sealed : Place::Open);
  if (GeneratorKindOf(type) || IsStandardClass(type, {"any"})) {
    setFor(buffer).hasAll = true;
  } else if (IsSmartPointer(type) && IsShared()) {
    contents.shared.hasAll = true;
  } else if (IsStandardContainer(type) || IsSmartPointer(type)) {
    const Place elements = IsSmartPointer(type) ? Place::Shared : buffer;
    for (const QualType stored : StoredTypesOf(type)) AddContents(stored, elements, isInClosed, contents);
    // A map's iterators point at pairs, and those of a vector<bool> at words.
    if (const QualType element = MemberTypeOf(*record, "value_type"); !element.isNull())
      setFor(elements).types.insert(KeyOf(element));
  } else if (!IsTypeErased(type) && !IsStandardView(type)) {
    const bool isClosed = isInClosed || IsClosed(type);
    for (const QualType part : IsStandardWrapper(type) ? StoredTypesOf(type) : PartsOf(*record))
      AddContents(part, place, isClosed, contents);
    // Its copy constructor may give the copy memory of its own, of any type.
    if (WrittenCopyOf(*record) != nullptr && !record->hasTrivialDestructor() && !IsStandardWrapper(type))
      setFor(std::max(place, Place::Sealed)).hasAll = true;
    for (const FieldDecl* field : record->fields()) setFor(place).hasAll |= IsRawStorage(*field);
  }
}

const TypeSet& TypeJudge::TargetsOf(QualType type) {
  if (const auto known = targets_.find(KeyOf(type)); known != targets_.end()) return *known->second;
  auto targets = std::make_unique<TypeSet>();
  llvm::SmallPtrSet<const Type*, 16> seen;
  AddTargets(type, *targets, seen);
  return *(targets_[KeyOf(type)] = std::move(targets));
}

void TypeJudge::AddTargets(QualType type, TypeSet& targets, llvm::SmallPtrSetImpl<const Type*>& seen) {
  type = ElementOf(type);
  if (!seen.insert(type.getTypePtr()).second || IsSelfContainedHandle(type)) return;
  const CXXRecordDecl* record = RecordOf(type);
  if (type->isDependentType() || type->isVoidPointerType() || IsTypeErased(type) || GeneratorKindOf(type)) {
    targets.hasAll = true;
  } else if (type->isReferenceType() || type->isPointerType()) {
    targets.types.insert(KeyOf(type->getPointeeType()));
  } else if (IsStandardView(type)) {
    // The first argument is the element, a pointer to it, or another iterator.
    for (const QualType argument : TypeArgumentsOf(type)) {
      targets.types.insert(KeyOf(argument));
      AddTargets(argument, targets, seen);
      break;
    }
    targets.hasAll |= TypeArgumentsOf(type).empty();
    // In Microsoft's library it is the insides of the container.
    if (const QualType element = record != nullptr ? MemberTypeOf(*record, "value_type") : QualType();
        !element.isNull())
      targets.types.insert(KeyOf(element));
  } else if (IsSmartPointer(type) && IsShared()) {
    targets.hasAll |= HasRoom(TypeArgumentsOf(type).front());
  } else if (IsStandardContainer(type) || IsStandardWrapper(type) || IsSmartPointer(type)) {
    for (const QualType stored : StoredTypesOf(type)) AddTargets(stored, targets, seen);
    const CXXRecordDecl* pointee = IsSmartPointer(type) ? RecordOf(TypeArgumentsOf(type).front()) : nullptr;
    targets.hasAll |= pointee != nullptr && pointee->isPolymorphic();
  } else if (record != nullptr) {
    for (const QualType part : PartsOf(*record)) AddTargets(part, targets, seen);
    targets.hasAll |=
        llvm::any_of(record->fields(), [](const FieldDecl* field) { return IsRawStorage(*field); });
  }
}

TypeSet TypeJudge::InnerTargetsOf(QualType type) {
  const auto allOf = [this](QualType whole) {
    const Contents& contents = ContentsOf(whole);
    llvm::SetVector<const Type*> all = contents.inlined.types;
    all.set_union(contents.open.types);
    all.set_union(contents.sealed.types);
    return all;
  };
  TypeSet inner;
  for (const Type* each : allOf(type)) {
    const CXXRecordDecl* record = RecordOf(QualType(each, 0));
    if (record == nullptr || record->isLambda() || IsInStandardLibrary(*record) || IsInRuntime(*record) ||
        WrittenCopyOf(*record) != nullptr)
      continue;
    const llvm::SetVector<const Type*> own = allOf(QualType(each, 0));
    for (const QualType part : PartsOf(*record)) {
      if (RecordOf(part) != nullptr && !IsStandardView(ElementOf(part))) continue;
      for (const Type* target : TargetsOf(part).types) {
        if (own.contains(target)) inner.types.insert(target);
      }
    }
  }
  return inner;
}

bool TypeJudge::MayPointIntoOwnSealed(QualType type) {
  return !VerdictOf(type) && IsClosed(type) && InnerTargetsOf(type).Meets(ContentsOf(type).sealed);
}

std::optional<ClassFact> TypeJudge::FactOf(QualType type) {
  type = ElementOf(type);
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || record->isInvalidDecl() || type->isDependentType() ||
      PartsOfRuntimeClass(type, *record))
    return std::nullopt;
  if (std::optional<ClassFact> standard = FactOfStandard(type)) return standard;
  if (record->isLambda()) return FactOfClosure(*record);
  const ClassFact* open = OpenFactOf(*record);
  return open != nullptr ? *open : ClosedFactOf(*record);
}

}  // namespace mn::tool
