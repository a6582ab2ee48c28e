// The part of TypeDescriber that knows the standard library's classes, and the runtime's. A save calls their
// parts by fixed names, and never by those of their private members.
#include "analysis/class_kinds.hpp"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/Sequence.h"
#include "plan/passes/saving/stored_names.hpp"
#include "plan/passes/saving/type_describer.hpp"

namespace mn::tool {
using namespace clang;

namespace {

const TemplateArgumentList& ArgumentsOf(const CXXRecordDecl& record) {
  return cast<ClassTemplateSpecializationDecl>(record).getTemplateArgs();
}

std::string TemplateNameOf(QualType type) { return StoredNameOf(*ClassOf(type)); }

bool IsEngine(QualType type) {
  return IsStandardClass(
      type, {"linear_congruential_engine", "mersenne_twister_engine", "subtract_with_carry_engine",
             "discard_block_engine", "independent_bits_engine", "shuffle_order_engine"});
}

/// The kind of container that the runtime looks for behind an iterator; empty if it cannot be put back.
llvm::StringRef FamilyOfIterator(const CXXRecordDecl& record) {
  const std::string name = record.getName().lower();
  const auto has = [&](llvm::StringRef word) { return llvm::StringRef(name).contains(word); };
  if (has("hash")) return "";
  if (has("tree") || has("map")) return "std::map";
  if (has("fwd") || has("forward") || has("flist")) return "std::forward_list";
  return has("list") ? "std::list" : has("deque") ? "std::deque" : "";
}

/// With no offset beside the pointer, and none of a debug build's words.
bool IsOnePointer(QualType type) {
  if (type->isPointerType()) return true;
  const CXXRecordDecl* record = type->isArrayType() ? nullptr : RecordOf(type);
  if (record == nullptr || !record->isTriviallyCopyable()) return false;
  llvm::SmallVector<QualType, 8> parts = PartsOf(*record);
  llvm::erase_if(parts, [](QualType part) { return RecordOf(part) != nullptr && RecordOf(part)->isEmpty(); });
  return parts.size() == 1 && IsOnePointer(parts.front());
}

}  // namespace

QualType ContiguousTargetOf(QualType iterator) {
  if (iterator->isPointerType()) return iterator->getPointeeType();
  const CXXRecordDecl* record = RecordOf(iterator);
  if (record == nullptr || !IsInStandardLibrary(*record)) return {};
  if (IsNamed(*record, {"__normal_iterator", "__wrap_iter"}))
    return ContiguousTargetOf(TypeArgumentsOf(iterator).front());
  const bool isMicrosofts = IsNamed(
      *record, {"_Vector_iterator", "_Vector_const_iterator", "_String_iterator", "_String_const_iterator",
                "_String_view_iterator", "_Array_iterator", "_Array_const_iterator", "_Span_iterator"});
  const QualType pointer =
      isMicrosofts && IsOnePointer(iterator) ? MemberTypeOf(*record, "pointer") : QualType();
  return !pointer.isNull() ? pointer->getPointeeType() : QualType();
}

std::optional<GroupShape> ShapeOfGroup(QualType type) {
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !IsInRuntime(*record) || record->getName() != "Group") return std::nullopt;
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(type);
  const TemplateArgument& kind = ArgumentsOf(*record)[0];
  GroupShape shape;
  for (const EnumConstantDecl* each : cast<EnumDecl>(kind.getIntegralType()->getAsTagDecl())->enumerators()) {
    if (!llvm::APSInt::isSameValue(each->getInitVal(), kind.getAsIntegral())) continue;
    shape.name =
        llvm::StringSwitch<const char*>(each->getName())
            .Case("All", "mn::WhenAll")
            .Case("Timeout", "mn::WithTimeout")
            .Case("Cancel", "mn::CancelIf")
            .Default(ClassOf(arguments[0])->getName() == "WinnersValue" ? "mn::Race" : "mn::WhenAny");
  }
  shape.isList = ClassOf(arguments[1])->getName() == "BranchList";
  shape.branches = TypeArgumentsOf(arguments[1]);
  if (!shape.isList) shape.branches.erase(shape.branches.begin());
  return shape;
}

std::optional<bool> TypeDescriber::FillStandard(int row, QualType type, const CXXRecordDecl& record) {
  const auto is = [&](llvm::ArrayRef<llvm::StringRef> names) { return IsStandardClass(type, names); };
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(type);
  if (StoredName(type) == "std::string") return Make(row, "String", Kind::Text, ""), true;
  if (IsStandardContainer(type)) return FillContainer(row, type, record);
  if (is({"array"}))
    return FillArray(row, arguments.front(), ArgumentsOf(record)[1].getAsIntegral().getZExtValue());
  if (is({"optional", "variant", "unique_ptr"})) return FillChoice(row, type, record);
  if (is({"pair", "tuple"})) {
    if (llvm::any_of(arguments, [](QualType each) { return each->isReferenceType(); }))
      return Refuse(type, "holds references", "keep pointers in it, or keep the references in locals");
    // Its parts have no names, so losing one would move the rest.
    Make(row, "Tuple", Kind::Record,
         is({"pair"}) ? "std::pair" : "std::tuple[" + std::to_string(arguments.size()) + "]");
    if (is({"pair"})) return AddArguments(row, type, {"first", "second"});
    return llvm::all_of(llvm::seq<std::size_t>(0, arguments.size()), [&](std::size_t index) {
      return AddPart(row, std::to_string(index), arguments[index], PartPath("Part", row, index));
    });
  }
  if (IsStandardAdaptor(type)) {
    if (arguments.size() > 2 && (RecordOf(arguments[2]) == nullptr || !RecordOf(arguments[2])->isEmpty()))
      return Refuse(type, "has a comparison with a state of its own");
    Make(row, "Wrapper", Kind::Record, TemplateNameOf(type));
    return AddPart(row, "container", arguments[1], PartPath("Part", row, 1));
  }
  if (IsOutline()) return false;
  if (IsEngine(type)) {
    Make(row, "Engine", Kind::Record, StoredName(type));
    const int text = AddRow(Code(Form::TableWord, Word("EngineText")));
    Make(text, "String", Kind::Text, "");
    rows_[row].schema.parts.push_back({"(stored)", text});
    rows_[row].placements.emplace_back();
    return true;
  }
  if (is({"reference_wrapper"}))
    return FillPointer(row, "ReferenceWrapper", Kind::Pointer, arguments.front(), PartPath("Part", row, 0));
  const bool isDynamic = !is({"span"}) || ArgumentsOf(record)[1].getAsIntegral().isAllOnes();
  if (is({"basic_string_view", "span", "initializer_list"}) && isDynamic)
    return FillPointer(row, "View", Kind::View, arguments.front(), PartPath("Part", row, 0));
  if (IsStandardView(type)) return FillIterator(row, type, record);
  if (IsTypeErased(type))
    return Refuse(type, "can hold anything", "keep a lambda under 'auto', or keep the data that it needs");
  // Such as a duration, a distribution or a bitset.
  if (record.hasTrivialDestructor() && !CanHoldAddress(type)) return std::nullopt;
  return Refuse(type, "is not among the standard classes that can be saved");
}

bool TypeDescriber::FillContainer(int row, QualType type, const CXXRecordDecl& record) {
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(type);
  const bool isMap = record.getName().ends_with("map");
  const bool hasKeys = isMap || record.getName().ends_with("set");
  const std::size_t count = isMap ? 2 : 1;
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    const bool isComplete = IsOutline() ? !argument->isIncompleteType() : sema_.isCompleteType({}, argument);
    if (!isComplete && (index < count || !IsOutline()))
      return Refuse(argument, "is incomplete here", "include its header");
    if (!IsOutline() && index >= count &&
        (RecordOf(argument) == nullptr || !RecordOf(argument)->isEmpty() || RecordOf(argument)->isLambda()))
      return Refuse(type, "has an allocator, a comparison or a hash with a state of its own");
  }
  Make(row, IsOutline() ? "ContainerOutline" : "Container", Kind::List, TemplateNameOf(type), kOnHeap);
  if (keepsCapacity && record.getName() == "vector" && !arguments.front()->isBooleanType())
    rows_[row].arguments = {Word("true")};
  if (!AddArguments(row, type, llvm::ArrayRef<const char*>({"", ""}).take_front(count))) return false;
  if (IsOutline()) return true;
  const std::vector<TypeSchema::Part>& parts = rows_[row].schema.parts;
  if (hasKeys && Holds(parts.front().type, kAddress | kTied))
    return Refuse(type, "has addresses or handles for keys, whose order another run would not have");
  for (const auto [index, part] : llvm::enumerate(parts)) {
    if (Holds(part.type, kWrittenDestructor) || Holds(part.type, kImmovable))
      return Refuse(arguments[index],
                    "has a destructor of its own or cannot move, so a load cannot put it into a container");
  }
  return true;
}

bool TypeDescriber::FillChoice(int row, QualType type, const CXXRecordDecl& record) {
  llvm::SmallVector<QualType, 4> choices = TypeArgumentsOf(type);
  const bool isBox = record.getName() == "unique_ptr";
  if (isBox) {
    const QualType content = choices.front();
    const bool isComplete = IsOutline() ? !content->isIncompleteType() : sema_.isCompleteType({}, content);
    if (!isComplete || content->isArrayType() ||
        (!IsOutline() && !IsStandardClass(choices.back(), {"default_delete"})))
      return Refuse(type, "does not own one whole object in the usual way");
    const CXXRecordDecl* owned = RecordOf(content);
    const auto allocates = [&](const CXXRecordDecl* each) {
      return !each->lookup(context_.DeclarationNames.getCXXOperatorName(OO_Delete)).empty();
    };
    if (!IsOutline() && owned != nullptr && (allocates(owned) || !owned->forallBases(std::not_fn(allocates))))
      return Refuse(type, "owns a class that has an allocator of its own");
    choices.pop_back();
  }
  const std::string maker = isBox ? "Box" : record.getName() == "optional" ? "Optional" : "Variant";
  Make(row, IsOutline() ? maker + "Outline" : maker, Kind::Choice, TemplateNameOf(type), isBox ? kOnHeap : 0);
  if (!AddArguments(row, type, std::vector<const char*>(choices.size(), ""))) return false;
  // A number would fit the place of another.
  for (const auto [part, choice] : llvm::zip(rows_[row].schema.parts, choices)) {
    if (maker == "Variant" && choice->isArithmeticType())
      part.name = choice->isBooleanType() ? "bool" : choice->isIntegerType() ? "int" : "real";
  }
  return IsOutline() || isBox || !Holds(row, kImmovable) ||
         Refuse(type, "holds what cannot move, so a load cannot build it",
                "keep that in a local, or in a unique_ptr");
}

bool TypeDescriber::FillIterator(int row, QualType type, const CXXRecordDecl& record) {
  if (const QualType target = ContiguousTargetOf(type); !target.isNull())
    return FillPointer(row, "Pointer", Kind::Pointer, target,
                       TableTemplate("Plain", {PartPath("TargetOf", row)}));
  if (IsStandardClass(type, {"reverse_iterator"})) {
    Make(row, "Reversed", Kind::Record, "std::reverse_iterator");
    return AddArguments(row, type, {"base"});
  }
  const llvm::StringRef family = FamilyOfIterator(record);
  if (family.empty()) {
    return Refuse(type,
                  "is a place in a container whose order a save does not keep, or that has no addresses",
                  "go through a std::vector of its keys, or by an index");
  }
  return Make(row, "Iterator", Kind::Pointer, family.str(), kAddress), true;
}

std::optional<bool> TypeDescriber::FillLibrary(int row, QualType type, const CXXRecordDecl& record) {
  const llvm::StringRef name = record.getName();
  const auto make = [&](llvm::StringRef maker, Kind kind, Traits traits) {
    return Make(row, maker, kind, StoredName(type), traits), true;
  };
  if (name == "Coroutine" || name == "ScopedCoroutine")
    return make("Handle", Kind::Handle, name == "Coroutine" ? kTied : kTied | kIsGuard);
  if (name == "Signal" || name == "Event") return make("Channel", Kind::Record, kTied | kImmovable);
  if (IsOutline())
    return name == "Behaviour" ? std::nullopt
                               : std::optional(name == "Owner" && make("OwnerObject", Kind::Record, 0));
  if (name == "ScopedPause") return make("Pause", Kind::Pause, kTied | kIsGuard);
  if (name == "OwnerRef") return make("OwnerById", Kind::Number, 0);
  if (name == "Routine" || name == "Enumerable") return make(("Child" + name).str(), Kind::Frames, kTied);
  if (name == "Enumerator") return make("ChildEnumerator", Kind::Frames, kTied | kIsGuard);
  if (name == "Machine" || name == "MachineOf") {
    Make(row, "ChildMachine", Kind::Frames, "mn::Machine<" + StoredName(TypeArgumentsOf(type).front()) + ">",
         kTied | kIsGuard | kImmovable);
    return true;
  }
  if (IsCopiedWait(type))
    return make("Wrapper", Kind::Record, 0) && AddPart(row, "amount", context_.DoubleTy, {});
  if (name == "Group") return FillGroup(row, type);
  if (name == "Tween") {
    Make(row, "Tweening", Kind::Record, "mn::Tween");
    return AddArguments(row, type, {"apply", "ease"}) && AddPart(row, "seconds", context_.DoubleTy, {}) &&
           AddPart(row, "elapsed", context_.DoubleTy, {});
  }
  const char* const part = llvm::StringSwitch<const char*>(name)
                               .Case("Finally", "action")
                               .Case("WaitUntil", "predicate")
                               .Case("WaitWhile", "predicate")
                               .Case("ElementsOf", "source")
                               .Default(nullptr);
  if (part != nullptr) {
    Make(row, "Wrapper", Kind::Record, TemplateNameOf(type), name == "Finally" ? kIsGuard | kImmovable : 0);
    return AddArguments(row, type, part);
  }
  if (name == "Owner")
    return Refuse(type, "is the game's own object", "use an mn::OwnerId, or name an Owner outside the frame");
  if (name == "Completion")
    return Refuse(type, "is finished by work that a save does not have", "wait on an Event or a condition");
  return Refuse(type, "is not among the library's classes that can be saved",
                "end its scope before the suspension");
}

bool TypeDescriber::FillGroup(int row, QualType type) {
  const GroupShape shape = ShapeOfGroup(type).value_or(GroupShape());
  Make(row, "Grouped", Kind::Record, shape.name);
  for (const auto [index, branch] : llvm::enumerate(shape.branches)) {
    if (!AddPart(row, shape.isList ? "list" : std::to_string(index), branch,
                 TableTemplate("Plain", {PartPath("BranchIn", row, index)})))
      return false;
  }
  const CXXRecordDecl* kept = RecordOf(TypeArgumentsOf(type).back());
  return kept == nullptr ||
         AddPart(row, "results", kept->field_begin()->getType(), PartPath("ResultsIn", row));
}

}  // namespace mn::tool
