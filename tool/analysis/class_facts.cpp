#include "analysis/class_facts.hpp"

#include <map>

#include "analysis/class_kinds.hpp"
#include "analysis/types.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang_compat.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The runtime knows this number too.
constexpr int kMostOpenMembers = 16;

const Type* KeyOf(QualType type) { return ElementOf(type).getTypePtr(); }

/// A type that holds itself, through a container, is taken not to be what is asked until the rest is known.
template <class Compute>
bool Remembered(llvm::DenseMap<const Type*, bool>& memo, QualType type, Compute compute) {
  if (const auto [known, isNew] = memo.try_emplace(KeyOf(type), false); !isNew) return known->second;
  const bool answer = compute();
  return memo[KeyOf(type)] = answer;
}

/// The value of a class that derives from std::true_type or std::false_type, or has a `value` of its own.
std::optional<bool> ValueOfTrait(const CXXRecordDecl& trait) {
  for (const NamedDecl* member : trait.lookup(&trait.getASTContext().Idents.get("value"))) {
    const auto* value = dyn_cast<VarDecl>(member);
    const APValue* constant = value != nullptr && value->hasInit() ? value->evaluateValue() : nullptr;
    if (constant != nullptr && constant->isInt()) return constant->getInt().getBoolValue();
  }
  for (const CXXBaseSpecifier& base : trait.bases()) {
    const auto* record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(RecordOf(base.getType()));
    if (record != nullptr && IsStandardClass(base.getType(), {"integral_constant"})) {
      return record->getTemplateArgs()[1].getAsIntegral().getBoolValue();
    }
  }
  return std::nullopt;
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
    return parts;
  }
  const bool holdsArgument = llvm::is_contained<std::initializer_list<llvm::StringRef>>(
      {"Finally", "WaitUntil", "WaitWhile", "BranchList", "ElementsOf"}, name);
  return holdsArgument ? std::optional(parts) : std::nullopt;
}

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

bool IsUntypedMemory(QualType type) {
  return type->isVoidType() || type->isCharType() || type->isStdByteType();
}

std::string BareNameOf(const CXXRecordDecl& record) {
  if (const TypedefNameDecl* alias = record.getTypedefNameForAnonDecl()) return alias->getName().str();
  return record.getIdentifier() != nullptr ? record.getName().str() : "";
}

/// Facts that hold for both of two classes which the runtime cannot tell apart.
void Join(ClassFacts& facts, const ClassFacts& other) {
  if (facts.members != other.members) facts.members = 0;
  facts.kind = std::max(facts.kind, other.kind);
  facts.words.resize(std::max(facts.words.size(), other.words.size()), '.');
  for (std::size_t i = 0; i < facts.words.size(); i++) {
    const char theirs = i < other.words.size() ? other.words[i] : '.';
    const bool bothRepoint =
        llvm::StringRef("pr").contains(theirs) && llvm::StringRef("pr").contains(facts.words[i]);
    if (facts.words[i] != theirs) facts.words[i] = bothRepoint ? 'p' : '?';
  }
}

}  // namespace

bool TypeSet::Meets(const TypeSet& other) const {
  if (hasAll) return other.hasAll || !other.types.empty();
  if (other.hasAll) return !types.empty();
  return llvm::any_of(types, [&](const Type* type) { return other.types.contains(type); });
}

TypeJudge::TypeJudge(const ASTContext& context) : context_(context) {
  for (const NamedDecl* space : context.getTranslationUnitDecl()->lookup(&context.Idents.get("mn"))) {
    if (!isa<NamespaceDecl>(space)) continue;
    for (const NamedDecl* found : cast<NamespaceDecl>(space)->lookup(&context.Idents.get("IsCopyable"))) {
      const auto* trait = dyn_cast<ClassTemplateDecl>(found);
      if (trait == nullptr) continue;
      for (const ClassTemplateSpecializationDecl* each : trait->specializations()) {
        const std::optional<bool> verdict =
            each->hasDefinition() ? ValueOfTrait(*each->getDefinition()) : std::nullopt;
        if (verdict) usersVerdicts_[KeyOf(each->getTemplateArgs()[0].getAsType())] = *verdict;
      }
    }
  }
}

bool TypeJudge::IsOpen(const CXXRecordDecl& record) {
  return Remembered(open_, TypeDeclaredBy(record), [&] {
    const auto isBindable = [](const FieldDecl* field) {
      const QualType type = field->getType();
      return field->getAccess() == AS_public && !field->isBitField() && !field->isAnonymousStructOrUnion() &&
             !field->hasAttr<PackedAttr>() && !IsRawStorage(*field) && !type->isReferenceType() &&
             !type->isIncompleteType() && !type.isVolatileQualified();
    };
    const auto takesOverCopying = [](const CXXConstructorDecl* constructor) {
      return constructor->isCopyConstructor() && !constructor->isDefaulted();
    };
    const auto count = std::distance(record.field_begin(), record.field_end());
    const bool isMoveOnly =
        (record.hasUserDeclaredMoveConstructor() || record.hasUserDeclaredMoveAssignment()) &&
        !ClaimsCopy(record);
    return count >= 1 && count <= kMostOpenMembers && record.getNumBases() == 0 && !record.isUnion() &&
           !record.isLambda() && !BareNameOf(record).empty() && !IsInStandardLibrary(record) &&
           !record.hasAttr<PackedAttr>() && !record.hasAttr<MaxFieldAlignmentAttr>() && !isMoveOnly &&
           llvm::all_of(record.fields(), isBindable) && llvm::none_of(record.ctors(), takesOverCopying) &&
           !IsRecursive(record);
  });
}

std::optional<TypeJudge::Parts> TypeJudge::VisiblePartsOf(QualType type) {
  type = ElementOf(type);
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || IsStandardView(type)) return Parts();
  if (IsStandardContainer(type) || IsStandardWrapper(type)) return StoredTypesOf(type);
  if (auto parts = PartsOfRuntimeClass(type, *record)) return parts;
  return IsOpen(*record) ? std::optional(PartsOf(*record)) : std::nullopt;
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
  if (const auto verdict = usersVerdicts_.find(KeyOf(type)); verdict != usersVerdicts_.end())
    return !verdict->second;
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
    return llvm::any_of(PartsOf(*record), [this](QualType part) { return CopyIsBroken(part); });
  });
}

bool TypeJudge::CanCopy(QualType type) {
  if (const auto verdict = usersVerdicts_.find(KeyOf(type)); verdict != usersVerdicts_.end())
    return verdict->second;
  const std::optional<Parts> parts = VisiblePartsOf(type);
  if (!parts) return CopyCompiles(type);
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
  const std::optional<Parts> parts = VisiblePartsOf(type);
  if (!parts)
    return !IsSmartPointer(type) && !IsTypeErased(type) &&
           llvm::is_contained(WordsOf(*RecordOf(type)).value_or(""), '?');
  const bool isKeyed = IsStandardContainer(type) &&
                       !IsStandardClass(type, {"basic_string", "vector", "deque", "list", "forward_list"});
  if (isKeyed && CanHoldAddress(IsStandardClass(type, {"map", "multimap"}) ? parts->front() : type))
    return true;
  return llvm::any_of(*parts, [this](QualType part) { return Pins(part); });
}

bool TypeJudge::Hides(QualType type) {
  type = ElementOf(type);
  const std::optional<Parts> parts = VisiblePartsOf(type);
  if (!parts) return HidesWhenClosed(type);
  // The runtime does not look at the comparison of a map or a set.
  const std::size_t stored =
      !IsStandardContainer(type) && !IsStandardClass(type, {"priority_queue"})            ? parts->size()
      : IsStandardClass(type, {"map", "multimap", "unordered_map", "unordered_multimap"}) ? 2
                                                                                          : 1;
  for (const auto [index, part] : llvm::enumerate(*parts)) {
    if (index < stored ? Hides(part) : CanHoldAddress(part)) return true;
  }
  return false;
}

// Inside a closed class the runtime sees only the words of the object itself.
bool TypeJudge::HidesWhenClosed(QualType type) {
  type = ElementOf(type);
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || IsSelfContainedHandle(type)) return false;
  if (IsTypeErased(type) || GeneratorKindOf(type)) return true;
  const auto hasRoom = [](QualType owned) {
    const CXXRecordDecl* target = RecordOf(owned);
    return owned->isVoidType() || CanHoldAddress(owned) || (target != nullptr && target->isPolymorphic());
  };
  if (IsSmartPointer(type)) return llvm::any_of(TypeArgumentsOf(type), hasRoom);
  if (IsStandardContainer(type)) return CanHoldAddress(type);
  return Remembered(hiding_, type, [&] {
    if (!IsStandardWrapper(type) && !WordsOf(*record)) return true;
    const bool mayOwnPointees = !record->hasTrivialDestructor() && WrittenCopyOf(*record) != nullptr;
    return llvm::any_of(IsStandardWrapper(type) ? StoredTypesOf(type) : PartsOf(*record), [&](QualType part) {
      return HidesWhenClosed(part) ||
             (mayOwnPointees && part->isPointerType() && hasRoom(part->getPointeeType()));
    });
  });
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
  // Inline parts are finite, and a type may be among them both in a closed class and outside one.
  if (record == nullptr || (!isNew && place != Place::Inlined) || IsSelfContainedHandle(type)) return;

  const bool isSealed = isInClosed || IsStandardClass(type, {"deque", "any"});
  const Place buffer = std::max(place, isSealed ? Place::Sealed : Place::Open);
  if (GeneratorKindOf(type) || IsStandardClass(type, {"any"})) {
    setFor(buffer).hasAll = true;
  } else if (IsStandardContainer(type) || IsSmartPointer(type)) {
    const Place elements = IsSmartPointer(type) ? Place::Shared : buffer;
    for (const QualType stored : StoredTypesOf(type)) AddContents(stored, elements, isInClosed, contents);
    // A map's iterators point at pairs, and those of a vector<bool> at words.
    for (const NamedDecl* member : record->lookup(&context_.Idents.get("value_type"))) {
      if (const auto* alias = dyn_cast<TypedefNameDecl>(member))
        setFor(elements).types.insert(KeyOf(alias->getUnderlyingType()));
    }
  } else if (IsStandardWrapper(type)) {
    for (const QualType stored : StoredTypesOf(type)) AddContents(stored, place, isInClosed, contents);
  } else if (!IsTypeErased(type) && !IsStandardView(type)) {
    const bool isClosed = isInClosed || IsClosed(type);
    const bool copiesItself = WrittenCopyOf(*record) != nullptr && !record->hasTrivialDestructor();
    for (const QualType part : PartsOf(*record)) {
      AddContents(part, place, isClosed, contents);
      if (!copiesItself || !(part->isPointerType() || IsSmartPointer(part))) continue;
      // Its copy constructor may copy what this points to.
      const QualType owned = part->isPointerType() ? part->getPointeeType() : TypeArgumentsOf(part).front();
      AddContents(owned, std::max(place, Place::Sealed), true, contents);
      const CXXRecordDecl* base = RecordOf(owned);
      if (IsUntypedMemory(owned) || (base != nullptr && base->isPolymorphic())) {
        setFor(std::max(place, Place::Sealed)).hasAll = true;
      }
    }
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
  } else if (IsStandardContainer(type) || IsStandardWrapper(type) || IsSmartPointer(type)) {
    for (const QualType stored : StoredTypesOf(type)) AddTargets(stored, targets, seen);
    const CXXRecordDecl* pointee = IsSmartPointer(type) ? RecordOf(TypeArgumentsOf(type).front()) : nullptr;
    targets.hasAll |= pointee != nullptr && pointee->isPolymorphic();
  } else if (record != nullptr) {
    for (const QualType part : PartsOf(*record)) AddTargets(part, targets, seen);
  }
}

std::optional<ClassFacts> TypeJudge::FactsOfClass(QualType type) {
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || record->isInvalidDecl() || type->isDependentType()) return std::nullopt;
  if (!IsClosed(type) && (IsInStandardLibrary(*record) || PartsOfRuntimeClass(type, *record)))
    return std::nullopt;

  ClassFacts facts;
  facts.name = BareNameOf(*record);
  Contents contents;
  AddContents(type, Place::Inlined, true, contents);
  const bool isSealed = contents.sealed.hasAll || !contents.sealed.types.empty();
  facts.kind = ClaimsCopy(*record) && CopyIsBroken(type) ? ClassKind::Uncopyable
               : isSealed                                ? ClassKind::Sealed
                                                         : ClassKind::Copyable;
  // The size of a Machine is not known before it is lowered.
  const bool hasSize = !InvolvesMachine(type);
  if (hasSize) facts.size = context_.getTypeSizeInChars(type).getQuantity();
  if (hasSize && !IsSmartPointer(type) && !IsTypeErased(type)) facts.words = WordsOf(*record).value_or("");

  const bool isBytes =
      record->hasTrivialCopyConstructor() && record->hasTrivialDestructor() && ClaimsCopy(*record);
  const bool isPlain = hasSize && isBytes && facts.words.empty() && facts.kind == ClassKind::Copyable;
  if (isPlain && context_.getTypeAlign(type) < context_.getTypeAlign(context_.VoidPtrTy)) return std::nullopt;
  if (!isPlain && IsOpen(*record)) facts.members = static_cast<int>(PartsOf(*record).size());
  return facts;
}

std::vector<ClassFacts> TypeJudge::FactsFor(llvm::ArrayRef<QualType> types) {
  std::map<std::string, std::map<std::uint64_t, ClassFacts>> byNameAndSize;
  llvm::SmallPtrSet<const Type*, 16> seen;
  for (Parts pending(types); !pending.empty();) {
    const QualType type = ElementOf(pending.pop_back_val());
    if (!seen.insert(type.getTypePtr()).second) continue;
    const std::optional<ClassFacts> facts = FactsOfClass(type);
    if (!facts || facts->members != 0) llvm::append_range(pending, VisiblePartsOf(type).value_or(Parts()));
    if (!facts) continue;
    const auto [known, isNew] = byNameAndSize[facts->name].try_emplace(facts->size, *facts);
    if (!isNew) Join(known->second, *facts);
  }

  std::vector<ClassFacts> all;
  for (auto& [name, bySize] : byNameAndSize) {
    // The one that has no size, and so matches any, comes last.
    for (auto& [size, facts] : llvm::reverse(bySize)) {
      if (facts.members != 0) facts.words.clear();
      if (bySize.size() == 1 && facts.words.empty() && !name.empty()) facts.size = 0;
      all.push_back(facts);
    }
  }
  return all;
}

}  // namespace mn::tool
