#include "plan/passes/copying/fact_collector.hpp"

#include "analysis/class_kinds.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

Code SaidOf(const ClassFact& fact) {
  const std::pair<bool, llvm::StringRef> flags[] = {
      {fact.isUncopyable, "kUncopyable"},
      {fact.isClosed && fact.kind == ClassFact::Kind::Class, "kClosed"},
      {fact.isWritten, "kWritten"},
      {fact.isSealed, "kSealed"},
      {fact.hides, "kHides"},
      {fact.isAnchored, "kAnchored"}};
  Code said;
  for (const auto& [isSet, name] : flags) {
    const Code flag(Form::TableWord, Word(name));
    if (isSet) said = said.Empty() ? flag : Code(Form::Either, said, flag);
  }
  return said;
}

Code WordOf(ClassFact::Member::Kind kind) {
  using Kind = ClassFact::Member::Kind;
  return Code(Form::TableWord, Word(kind == Kind::Pointer     ? "Pointer"
                                    : kind == Kind::Reference ? "Reference"
                                                              : "Pinned"));
}

}  // namespace

void FactCollector::Add(QualType written, const Code& path) {
  if (written.isNull() || written->isReferenceType() || written->isDependentType()) return;
  const QualType type = ElementOf(written);
  const CXXRecordDecl* record = RecordOf(type);
  if (record == nullptr || !seen_.insert(type.getTypePtr()).second) return;
  const ASTContext& context = record->getASTContext();
  std::optional<ClassFact> fact = judge_.FactOf(type);
  if (fact && lacksLoans && judge_.MayPointIntoOwnSealed(type)) fact->isUncopyable = true;
  // The runtime knows std::string, and that a class with no room for a pointer holds none.
  const bool isString = fact && fact->family == "kString" && TypeArgumentsOf(type).front()->isCharType() &&
                        IsStandardValue(type);
  if (isString ||
      (fact && fact->IsPlain() && context.getTypeAlign(type) < context.getTypeAlign(context.VoidPtrTy)))
    return;

  const std::optional<SpelledType> printed = printer_.Print(type);
  const Code name = printed ? printed->code : path.Empty() ? Code() : TableTemplate("Bare", {path});
  if (fact && name.Empty()) return unnamed.push_back(type);
  if (fact) found.push_back({type, name, FactCode(type, *fact, name)});
  if (!fact || fact->kind == ClassFact::Kind::Standard) AddParts(type, name);
}

void FactCollector::AddParts(QualType type, const Code& name) {
  const llvm::SmallVector<QualType, 4> arguments = TypeArgumentsOf(type);
  const bool hasOnlyTypes =
      !IsStandardContainer(type) && !IsStandardWrapper(type) ? arguments.size() == 1 : true;
  for (const QualType part : judge_.VisiblePartsOf(type).value_or(TypeJudge::Parts())) {
    const auto position = static_cast<std::size_t>(llvm::find(arguments, part) - arguments.begin());
    Add(part, hasOnlyTypes && !name.Empty() ? TableTemplate("Argument", {Number(position), name}) : Code());
  }
}

Code FactCollector::FactCode(QualType type, const ClassFact& fact, const Code& name) {
  using Kind = ClassFact::Kind;
  const Code said = SaidOf(fact);
  if (fact.kind == Kind::Standard)
    return TableTemplate("Standard", {Code(Form::TableWord, Word(fact.family)), name, said});
  if (fact.kind == Kind::Captures) {
    const auto isReference = [](const ClassFact::Member& each) {
      return each.kind == ClassFact::Member::Kind::Reference;
    };
    return TableTemplate("Captures", {name, WordOf(llvm::all_of(fact.members, isReference)
                                                       ? ClassFact::Member::Kind::Reference
                                                       : ClassFact::Member::Kind::Pointer)});
  }
  std::vector<Code> arguments{name};
  if (fact.kind == Kind::Function) {
    for (const QualType closure : closuresFor ? closuresFor(type) : std::vector<QualType>()) {
      arguments.push_back(printer_.Print(closure)->code);
      Add(closure);
    }
    return TableTemplate("Function", arguments);
  }
  if (fact.members.empty() && fact.kind == Kind::Class) return TableTemplate("Plain", {name, said});

  llvm::append_values(arguments, Number(fact.size), said.Empty() ? Number(0) : said);
  for (const ClassFact::Member& member : fact.members) {
    const bool isTyped = member.kind == ClassFact::Member::Kind::Typed;
    arguments.push_back(TableTemplate(
        "At", {Number(member.offset), isTyped ? printer_.Print(member.type)->code : WordOf(member.kind)}));
    if (isTyped) Add(member.type);
  }
  return TableTemplate(fact.kind == Kind::Class ? "Class" : "Closure", arguments);
}

}  // namespace mn::tool
