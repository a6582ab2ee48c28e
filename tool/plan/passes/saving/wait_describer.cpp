#include "plan/passes/saving/wait_describer.hpp"

#include "analysis/class_kinds.hpp"
#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include "plan/passes/saving/stored_names.hpp"

namespace mn::tool {
using namespace clang;

namespace {

QualType ElementOfList(QualType list) { return TypeArgumentsOf(list.getNonReferenceType()).front(); }

/// A class that derives from one of the library's waits is that wait.
bool DerivesFromWait(const CXXRecordDecl& record) {
  return !record.forallBases([](const CXXRecordDecl* base) {
    return !IsInRuntime(*base) ||
           llvm::is_contained({"WaitUntil", "WaitWhile", "Owner", "AnyOwner", "Behaviour"}, base->getName());
  });
}

}  // namespace

std::string WaitDescriber::KindOf(QualType written) const {
  const QualType wait = written.getNonReferenceType();
  if (const std::optional<GroupShape> group = ShapeOfGroup(wait)) {
    if (group->isList)
      return group->name + "(a list of " + KindOf(ElementOfList(group->branches.front())) + ")";
    const auto kinds = llvm::map_range(group->branches, [this](QualType each) { return KindOf(each); });
    return group->name + "(" + llvm::join(kinds, ", ") + ")";
  }
  const bool holdsCode =
      IsLibraryClass(wait, "WaitUntil") || IsLibraryClass(wait, "WaitWhile") || IsLibraryClass(wait, "Tween");
  return holdsCode ? StoredNameOf(*ClassOf(wait)) : StoredNameOf(wait, planning_.Ast());
}

std::string WaitDescriber::RolesIn(const Expr& operand) const {
  const auto* group = dyn_cast<CallExpr>(AsWritten(&operand));
  if (group == nullptr || !ShapeOfGroup(group->getType())) return "";
  std::string roles;
  for (const Expr* branch : group->arguments()) {
    const auto isAlike = [&](const Expr* other) {
      return KindOf(other->getType()) == KindOf(branch->getType());
    };
    const auto* call = dyn_cast<CallExpr>(AsWritten(branch));
    const Expr& named = call != nullptr && !isa<CXXOperatorCallExpr>(call) ? *call->getCallee() : *branch;
    if (llvm::count_if(group->arguments(), isAlike) > 1)
      roles += ", " + StoredTextOf(planning_.tokens, planning_.RangeOf(named), planning_.index.suspensions,
                                   Literals::Masked);
    roles += RolesIn(*branch);
  }
  return roles;
}

std::optional<int> WaitDescriber::Describe(const Expr& operand) {
  const QualType type = operand.getType();
  const std::size_t row = facts_.waits.size();
  facts_.waits.emplace_back();
  Code path = ShapeOfGroup(type) ? Code() : types_.NameOf(type);
  if (path.Empty()) {
    const EntityId id = planning_.AddEntity(Role::TypeOnly, "awaited", planning_.RangeOf(operand).last);
    planning_[id].typeRule = TypeRule::GivenAlias;
    planning_[id].expression = Code(Form::RemoveReference, Code(Form::ExactType, planning_.Source(operand)));
    path = TypeOf(id);
  }
  return Fill(row, type, path) ? std::optional<int>(row) : std::nullopt;
}

bool WaitDescriber::Fill(std::size_t row, QualType type, const Code& path) {
  const auto make = [&](const char* maker, const Code& argument, std::vector<int> arguments) {
    facts_.waits[row] = {maker, argument, std::move(arguments)};
    return true;
  };
  const auto refuse = [&](const char* cause) {
    types_.problem = "'" + StoredNameOf(type, planning_.Ast()) + "' " + cause;
    return false;
  };
  const Code plain = TableTemplate("Plain", {path});
  if (type->isNullPtrType() || IsCopiedWait(type) || IsLibraryClass(type, "Coroutine"))
    return make("PlainWait", {}, {});
  if (IsLibraryClass(type, "Routine")) return make("RoutineWait", plain, {});
  if (IsLibraryClass(type, "Signal")) return make("SignalWait", {}, {types_.DescribeTarget(type, plain)});
  if (IsLibraryClass(type, "Event")) {
    const std::optional<int> event = types_.DescribeAwaitedEvent(type, plain);
    if (event)
      facts_.schema.events.push_back(
          {facts_.types[*event].schema.name, facts_.types[*event].target.value_or(0)});
    return event && make("EventWait", {}, {*event});
  }
  if (IsLibraryClass(type, "Completion") || IsStandardClass(type, {"future", "shared_future"}))
    return refuse(
        "is finished by work that a save does not have; wait on an Event or a condition, or take MN_SAVEABLE "
        "off");
  const std::optional<GroupShape> group = ShapeOfGroup(type);
  const CXXRecordDecl* record = RecordOf(type);
  if (!group && record != nullptr && !IsInRuntime(*record) && DerivesFromWait(*record))
    return refuse("derives from one of the library's waits; wait on that base");
  const int target = types_.DescribeTarget(type, plain);
  if (!group) return make(IsLibraryClass(type, "Tween") ? "TweenWait" : "PolledWait", path, {target});

  const std::size_t first = facts_.waits.size();
  facts_.waits.resize(first + group->branches.size());
  make("GroupWait", AliasOfSaved(target),
       {target, static_cast<int>(first), static_cast<int>(group->branches.size())});
  if (group->isList)
    return Fill(first, ElementOfList(group->branches.front()), PartPath("WaitInList", target));
  return llvm::all_of(llvm::enumerate(group->branches), [&](const auto& branch) {
    return Fill(first + branch.index(), branch.value().getNonReferenceType(),
                PartPath("WaitIn", target, branch.index()));
  });
}

}  // namespace mn::tool
