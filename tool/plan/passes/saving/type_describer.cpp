#include "plan/passes/saving/type_describer.hpp"

#include "analysis/class_kinds.hpp"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang_compat.hpp"
#include "plan/passes/saving/stored_names.hpp"

namespace mn::tool {
using namespace clang;

Code PartPath(llvm::StringRef name, int row, std::optional<std::size_t> index) {
  return TableTemplate(name, {index ? Code(Number(*index)) : Code(), AliasOfSaved(row)});
}

TypeDescriber::TypeDescriber(Sema& sema, Planning* planning, SavedTypes& rows)
    : sema_(sema),
      context_(sema.getASTContext()),
      planning_(planning),
      printer_(planning != nullptr ? TypePrinter(*planning, TypePrinter::Names::ReservedToo)
                                   : TypePrinter(context_)),
      rows_(rows) {}

Code TypeDescriber::NameOf(QualType type) {
  const std::optional<SpelledType> printed = printer_.Print(type);
  return printed ? printed->code : Code();
}

std::string TypeDescriber::StoredName(QualType type) const { return StoredNameOf(type, context_); }

int TypeDescriber::AddRow(const Code& alias) {
  rows_.emplace_back().alias = alias;
  traits_.push_back(0);
  return static_cast<int>(rows_.size()) - 1;
}

void TypeDescriber::Make(int row, llvm::StringRef maker, Kind kind, std::string name, Traits traits) {
  rows_[row].maker = maker.str();
  rows_[row].schema.kind = kind;
  rows_[row].schema.name = std::move(name);
  traits_[row] = traits;
}

bool TypeDescriber::AddPart(int row, std::string name, QualType type, const Code& path) {
  const std::optional<int> part = Describe(type, path);
  if (!part) return false;
  rows_[row].schema.parts.push_back({std::move(name), *part});
  rows_[row].placements.emplace_back();
  return true;
}

bool TypeDescriber::AddArguments(int row, QualType type, llvm::ArrayRef<const char*> names) {
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(type);
  return llvm::all_of(llvm::enumerate(names), [&](const auto& each) {
    return AddPart(row, each.value(), arguments[each.index()], PartPath("Part", row, each.index()));
  });
}

bool TypeDescriber::Holds(int row, Traits wanted) const {
  llvm::DenseSet<int> seen{row};
  for (llvm::SmallVector<int> pending{row}; !pending.empty();) {
    const int next = pending.pop_back_val();
    if ((traits_[next] & wanted) != 0) return true;
    // What is on the heap stays where it is when its holder moves.
    if (rows_[next].maker == "Converted" || (wanted == kImmovable && (traits_[next] & kOnHeap) != 0))
      continue;
    for (const TypeSchema::Part& part : rows_[next].schema.parts) {
      if (part.type >= 0 && seen.insert(part.type).second) pending.push_back(part.type);
    }
  }
  return false;
}

bool TypeDescriber::Refuse(QualType type, llvm::StringRef cause, llvm::StringRef remedy) {
  const std::string name = StoredNameOf(type, context_, Numbers::AsWritten);
  problem =
      ("'" + name + "' " + cause + "; " +
       (remedy.empty() ? "specialise mn::SavedAs for it, or end its scope before the suspension" : remedy))
          .str();
  return false;
}

std::optional<int> TypeDescriber::Describe(QualType written, const Code& path) {
  Qualifiers dropped;
  const QualType type = context_.getUnqualifiedArrayType(written, dropped);
  const auto key = std::pair(type.getCanonicalType().getTypePtr(), Use::Whole);
  // Each function's Machine is a class of its own.
  if (const auto known = known_.find(key);
      known != known_.end() && !InvolvesMachine(type.getNonReferenceType()))
    return known->second;
  const bool isPlain = type->isBuiltinType() || (IsStandardValue(type) && StoredName(type) == "std::string");
  Code alias = path.Empty() || isPlain ? NameOf(type) : path;
  const bool isNamed = !alias.Empty();
  if (!isNamed && !type->isIncompleteType()) {
    alias = TableTemplate("Unnamed", {Number(context_.getTypeSizeInChars(type).getQuantity()),
                                      Number(context_.getTypeAlignInChars(type).getQuantity())});
  }
  const int row = known_[key] = AddRow(alias);
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const bool needsName = !type->isEnumeralType() && !type->isArrayType() &&
                         (record == nullptr || IsInStandardLibrary(*record) || IsInRuntime(*record));
  if (isNamed || !needsName ? Fill(row, type)
                            : Refuse(type, "cannot be named by the generated code", "make it public"))
    return row;
  if (!IsOutline()) {
    known_.erase(key);
    return std::nullopt;
  }
  rows_[row] = {alias, type->isReferenceType() ? "Opaque" : "Sealed", {}, {}, {}, {}, {}};
  return row;
}

int TypeDescriber::DescribeTarget(QualType written, const Code& path) {
  const QualType type = written.getCanonicalType().getUnqualifiedType();
  const auto [known, isNew] = known_.try_emplace({type.getTypePtr(), Use::Target}, rows_.size());
  if (!isNew && !InvolvesMachine(type)) return known->second;
  const int row = AddRow(type->isBuiltinType() ? NameOf(type) : path);
  const bool isChannel = IsLibraryClass(type, "Signal") || IsLibraryClass(type, "Event");
  Make(row, isChannel ? "Channel" : "Opaque", Kind::Record, "");
  targets.push_back(type);
  return row;
}

std::optional<int> TypeDescriber::DescribeAwaitedEvent(QualType type, const Code& path) {
  const auto key = std::pair(type.getCanonicalType().getTypePtr(), Use::AwaitedEvent);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const int row = AddRow(path);
  Make(row, "AwaitedEvent", Kind::Record, StoredName(type));
  const QualType value = TypeArgumentsOf(type).front();
  const std::optional<int> values = Describe(value, PartPath("Part", row, 0));
  if (!values) return std::nullopt;
  if (Holds(*values, kTied | kWrittenDestructor)) {
    Refuse(value, "holds a handle, a generator or a destructor, which an event's saved value cannot");
    return std::nullopt;
  }
  rows_[row].target = values;
  return known_[key] = row;
}

QualType TypeDescriber::StoredTypeOf(QualType type) {
  const auto* space =
      context_.getTranslationUnitDecl()->lookup(&context_.Idents.get("mn")).find_first<NamespaceDecl>();
  auto* pattern = space->lookup(&context_.Idents.get("SavedAs")).find_first<ClassTemplateDecl>();
  if (pattern == nullptr || InvolvesMachine(type)) return {};
  const QualType conversion = Specialise(sema_, *pattern, type.getCanonicalType());
  if (conversion.isNull() || !sema_.isCompleteType(pattern->getLocation(), conversion)) return {};
  LookupResult found(sema_, &context_.Idents.get("Save"), pattern->getLocation(), Sema::LookupOrdinaryName);
  sema_.LookupQualifiedName(found, conversion->getAsCXXRecordDecl());
  found.suppressDiagnostics();
  auto* save = found.getAsSingle<CXXMethodDecl>();
  if (save == nullptr ||
      (save->getReturnType()->isUndeducedType() && sema_.DeduceReturnType(save, save->getLocation())))
    return context_.VoidTy;
  return save->getReturnType().getNonReferenceType();
}

bool TypeDescriber::Fill(int row, QualType type) {
  const bool isWide = type->isSpecificBuiltinType(BuiltinType::LongDouble);
  const bool mayBeConverted = IsOutline() ? IsLibraryClass(type, "OwnerId")
                                          : !type->isReferenceType() && (isWide || !type->isBuiltinType());
  if (const QualType stored = mayBeConverted ? StoredTypeOf(type) : QualType(); !stored.isNull())
    return FillConverted(row, type, stored);
  if (type->isNullPtrType()) return Make(row, "Wrapper", Kind::Record, "nullptr"), true;
  if (type->isEnumeralType() || (type->isBuiltinType() && type->isArithmeticType()))
    return FillNumber(row, type);
  if (const ConstantArrayType* array = context_.getAsConstantArrayType(type))
    return FillArray(row, array->getElementType(), array->getSize().getZExtValue());
  if (type->isFunctionPointerType() && !IsOutline())
    return Make(row, "Function", Kind::Pointer, StoredName(type), kAddress), true;
  if (type->isPointerType() || type->isReferenceType())
    return FillPointer(row, type->isPointerType() ? "Pointer" : "Reference", Kind::Pointer,
                       type->getPointeeType(), PartPath("Part", row, 0));
  const CXXRecordDecl* record =
      type->isRecordType() && (IsOutline() || sema_.isCompleteType({}, type)) ? RecordOf(type) : nullptr;
  if (record == nullptr) return Refuse(type, "is not a kind of type that can be saved");
  if (record->isLambda()) return FillClosure(row, type, *record);
  const std::optional<bool> isKnown = IsInRuntime(*record)           ? FillLibrary(row, type, *record)
                                      : IsInStandardLibrary(*record) ? FillStandard(row, type, *record)
                                                                     : std::nullopt;
  return isKnown ? *isKnown : FillClass(row, type, *record);
}

bool TypeDescriber::FillConverted(int row, QualType type, QualType stored) {
  if (stored->isVoidType())
    return Refuse(type, "has an mn::SavedAs that is incomplete",
                  "give it one 'static Stored Save(const T&)' and a Load");
  Make(row, "Converted", Kind::Record, StoredName(type));
  if (context_.hasSameUnqualifiedType(stored, type))
    return Refuse(type, "is its own mn::SavedAs", "store it as another type");
  if (!AddPart(row, "(stored)", stored, PartPath("StoredFor", row))) return false;
  return !Holds(rows_[row].schema.parts.front().type, kTied | kWrittenDestructor) ||
         Refuse(stored, "holds a handle, a generator or a destructor, so nothing can be stored as that",
                "store plain data");
}

bool TypeDescriber::FillNumber(int row, QualType type) {
  const EnumDecl* enumeration = type->isEnumeralType() ? cast<EnumDecl>(type->getAsTagDecl()) : nullptr;
  const QualType held = enumeration != nullptr ? enumeration->getIntegerType() : type;
  const bool isReal =
      held->isSpecificBuiltinType(BuiltinType::Float) || held->isSpecificBuiltinType(BuiltinType::Double);
  if (context_.getTypeSize(held) > 64 || (!isReal && !held->isIntegerType()))
    return Refuse(type, "has no one form on all platforms");
  const bool isText = held->isWideCharType() || held->isSpecificBuiltinType(BuiltinType::Char_S);
  const unsigned bits = held->isBooleanType() ? 1 : context_.getTypeSize(held);
  rows_[row].schema.range = {bits, held->isSignedIntegerType() && !isText, isReal};
  if (enumeration == nullptr) return Make(row, "Number", Kind::Number, ""), true;
  Make(row, "Enum", Kind::Enum, StoredName(type));
  rows_[row].arguments = {NameOf(held.getCanonicalType())};
  for (const EnumConstantDecl* enumerator : enumeration->enumerators()) {
    llvm::APSInt value = enumerator->getInitVal();
    if (isText) value = llvm::APSInt(value.extOrTrunc(bits), true);
    rows_[row].schema.parts.push_back(
        {enumerator->getName().str(), -1, static_cast<std::int64_t>(value.extOrTrunc(64).getZExtValue())});
    rows_[row].placements.emplace_back();
  }
  return true;
}

bool TypeDescriber::FillArray(int row, QualType element, std::uint64_t count) {
  Make(row, "Array", Kind::List, "array[" + std::to_string(count) + "]");
  rows_[row].arguments = {Number(count)};
  return AddPart(row, "", element, IsUnnamed(row) ? Code() : PartPath("Part", row, 0));
}

bool TypeDescriber::IsUnnamed(int row) const {
  const Piece& alias = rows_[row].alias.Pieces().front();
  return alias.Is(Form::TableTemplate) && alias.operands.front().Pieces().front().word == "Unnamed";
}

bool TypeDescriber::FillPointer(int row, llvm::StringRef maker, Kind kind, QualType target,
                                const Code& path) {
  if (IsOutline() || target->isVoidType() || target->isFunctionType())
    return Refuse(context_.getPointerType(target), "does not say what object it leads to",
                  "keep a pointer to that object's type");
  Make(row, maker, kind, StoredName(target), kAddress);
  rows_[row].schema.mayBeNull = maker == "Pointer";
  rows_[row].schema.target = StoredNameOf(target, context_, Numbers::ByWidth);
  const int described = DescribeTarget(target, path);
  rows_[row].target = described;
  return true;
}

std::optional<int> TypeDescriber::DescribeMaybe(QualType type, const Code& path) {
  const int row = AddRow(TableTemplate("MaybeSlot", {path}));
  Make(row, "Maybe", Kind::Choice, "(if made)");
  return AddPart(row, "", type, PartPath("Part", row, 0)) ? std::optional(row) : std::nullopt;
}

std::optional<int> TypeDescriber::DescribeCursor(QualType range, llvm::ArrayRef<QualType> iterators,
                                                 const Code& path) {
  const int row = AddRow(path);
  const auto member = [&](llvm::StringRef name) {
    return Code(Form::MemberType, AliasOfSaved(row), Word(name));
  };
  const std::optional<GeneratorKind> kind = GeneratorKindOf(range);
  bool isDescribed = true;
  if (range->isArrayType()) {
    Make(row, "IndexCursor", Kind::Number, "(index)");
    rows_[row].schema.target = StoredName(range);
  } else if (kind == GeneratorKind::Enumerable) {
    Make(row, "Wrapper", Kind::Record, "(pass)");
    const int pass = AddRow(member("pass"));
    Make(pass, "ChildEnumerator", Kind::Frames,
         "mn::Enumerator<" + StoredName(TypeArgumentsOf(range).front()) + ">", kTied | kIsGuard);
    rows_[row].schema.parts.push_back({"pass", pass});
    rows_[row].placements.emplace_back();
  } else if (kind) {
    Make(row, "Wrapper", Kind::Record, "(pass)");
  } else if (iterators.size() != 2) {
    isDescribed = Refuse(range, "is a range whose iterators movenext cannot find", "write the loop");
  } else if (const QualType target = ContiguousTargetOf(iterators.front());
             !target.isNull() && context_.hasSameUnqualifiedType(iterators.front(), iterators.back())) {
    isDescribed = FillPointer(row, "ViewCursor", Kind::View, target,
                              TableTemplate("Plain", {TableTemplate("TargetOf", {member("position")})}));
  } else {
    Make(row, "IteratorsCursor", Kind::Record, "(iterators)");
    isDescribed = AddPart(row, "position", iterators.front(), member("position")) &&
                  AddPart(row, "limit", iterators.back(), member("limit"));
  }
  return isDescribed ? std::optional(row) : std::nullopt;
}

std::optional<int> TypeDescriber::DescribeElements(QualType source, bool delegates,
                                                   llvm::ArrayRef<QualType> iterators, const Code& path) {
  const int row = AddRow(path);
  if (delegates) return Make(row, "Delegating", Kind::Record, "(delegation)", kIsGuard), row;
  Make(row, "Progress", Kind::Record, "mn::ElementsOf");
  const QualType range = source.getNonReferenceType();
  const auto member = [&](llvm::StringRef name) {
    return Code(Form::MemberType, AliasOfSaved(row), Word(name));
  };
  if (!AddPart(row, "range", context_.getLValueReferenceType(range),
               TableTemplate("Part", {Number(0), member("range")})))
    return std::nullopt;
  const std::optional<int> cursor = DescribeCursor(range, iterators, member("cursor"));
  if (!cursor) return std::nullopt;
  rows_[row].schema.parts.push_back({"cursor", *cursor});
  rows_[row].placements.emplace_back();
  return AddPart(row, "started", context_.BoolTy, {}) ? std::optional(row) : std::nullopt;
}

}  // namespace mn::tool
