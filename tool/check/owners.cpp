// Members are destroyed in reverse order, so those after an Owner are gone when it stops its coroutines.
#include "analysis/class_kinds.hpp"
#include "analysis/functions.hpp"
#include "check/checks.hpp"
#include "lifetime/cleanups.hpp"
#include "llvm/ADT/SetVector.h"

namespace mn::tool {
using namespace clang;

namespace {

/// A scene stops a behaviour's coroutines before it deletes it.
bool IsOwnerClass(const CXXRecordDecl* record) {
  return IsOrDerivesFrom(record, "Owner") && !IsOrDerivesFrom(record, "Behaviour");
}

/// Whether `type` is an Owner, or a standard class of them.
bool IsOwnerType(QualType type) {
  return IsLibraryClass(ElementOf(type), "Owner") || llvm::any_of(OwnedTypesOf(ElementOf(type)), IsOwnerType);
}

bool LeadsToOwner(const Expr* operand) {
  if (operand == nullptr) return false;
  operand = operand->IgnoreParenImpCasts();
  if (const auto* unary = dyn_cast<UnaryOperator>(operand)) return LeadsToOwner(unary->getSubExpr());
  return isa<CXXThisExpr>(operand) || IsOwnerType(operand->getType());
}

/// The member that `object` is, or is an element of.
const FieldDecl* MemberBehind(const Expr* object) {
  while (object != nullptr) {
    object = object->IgnoreParenImpCasts();
    if (const auto* member = dyn_cast<MemberExpr>(object))
      return dyn_cast<FieldDecl>(member->getMemberDecl());
    const auto* element = dyn_cast<ArraySubscriptExpr>(object);
    object = element != nullptr ? element->getBase() : ShapeOfCall(*object).value_or(CallShape()).object;
  }
  return nullptr;
}

/// An Owner among the bases and members of the class that is being checked.
struct OwnerPart {
  /// Null for an Owner that is a base class.
  const FieldDecl* owner = nullptr;
  /// The class's own member that it is, or lies in. Null if it lies in a base.
  const FieldDecl* member = nullptr;
  SourceLocation location;
};

class OwnerCheck {
 public:
  OwnerCheck(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics)
      : borrows_(borrows), diagnostics_(diagnostics), anyCoroutine_(borrows, arguments_) {
    for (const CallExpr* call : findings.generatorCalls) {
      const CallShape shape = *ShapeOfCall(*call);
      const FunctionDecl* definition = shape.callee->getDefinition();
      if (definition == nullptr) continue;
      for (const auto [parameter, argument] : llvm::zip(definition->parameters(), shape.arguments))
        arguments_[parameter].push_back(argument);
    }
    for (const CallExpr* start : findings.starts) {
      const CallShape shape = *ShapeOfCall(*start);
      if (const FieldDecl* owner = MemberBehind(shape.object))
        started_[owner].push_back(shape.arguments.front());
    }
    for (const FunctionDecl* function : findings.functions) {
      if (GeneratorKindOf(function->getReturnType()) == GeneratorKind::Routine) anyCoroutine_.Add(*function);
    }
  }

  void Check(const CXXRecordDecl& record) {
    const auto isUsed = [&](const FieldDecl* field) { return anyCoroutine_.UserOf(*field) != nullptr; };
    if (record.isUnion() || record.isLambda() || llvm::none_of(record.fields(), isUsed) || StopsFirst(record))
      return;
    std::vector<OwnerPart> owners;
    for (const CXXBaseSpecifier& base : record.bases()) {
      const CXXRecordDecl* part = RecordOf(base.getType());
      if (IsOwnerClass(part)) owners.push_back({nullptr, nullptr, base.getBeginLoc()});
      for (const FieldDecl* owner : OwnersIn(part)) owners.push_back({owner, nullptr, base.getBeginLoc()});
    }
    std::vector<const FieldDecl*> fields(record.field_begin(), record.field_end());
    // The last member that stops coroutines protects all before it.
    const auto stopper = llvm::find_if(llvm::reverse(fields), [&](const FieldDecl* field) {
      return (borrows_.Calls().OfDestroying(field->getType()).effects &
              (kEndsScheduler | kStopsHandle | kStopsMany)) != 0 &&
             OwnersOf(field->getType()).empty();
    });
    const auto lastOwner = llvm::find_if(
        llvm::reverse(fields), [](const FieldDecl* field) { return IsOwnerType(field->getType()); });
    for (const FieldDecl* field : fields) {
      const auto precedes = [&](auto other) {
        return other != fields.rend() && field->getFieldIndex() <= (*other)->getFieldIndex();
      };
      if (IsOwnerType(field->getType())) {
        owners.push_back({field, field, field->getLocation()});
        continue;
      }
      if (isUsed(field) && NeedsDestruction(field->getType()) && !precedes(stopper))
        llvm::erase_if(owners, [&](const OwnerPart& owner) {
          return Refuse(record, owner, *field, precedes(lastOwner));
        });
      for (const FieldDecl* owner : OwnersOf(field->getType()))
        owners.push_back({owner, field, field->getLocation()});
    }
  }

 private:
  using Fields = llvm::SmallVector<const FieldDecl*, 2>;

  /// Code that is out of sight, and can reach the Owner, is given the benefit of the doubt.
  bool StopsFirst(const CXXRecordDecl& record) {
    const CXXDestructorDecl* destructor = record.getDestructor();
    if (destructor == nullptr || !destructor->isUserProvided()) return false;
    const Effects effects = borrows_.Calls().Of(*destructor).effects;
    if ((effects & (kStopsMany | kStopsHandle | kEndsOwner | kEndsScheduler)) != 0 || !destructor->hasBody())
      return true;
    bool handsOverOwner = false;
    ForEachPart(destructor->getBody(), [&](const Stmt& part) {
      const auto* call = dyn_cast<CallExpr>(&part);
      if (call == nullptr || (borrows_.Calls().EffectsOf(*call) & kCallsUnknown) == 0) return;
      const CallShape shape = *ShapeOfCall(*call);
      handsOverOwner =
          handsOverOwner || LeadsToOwner(shape.object) || llvm::any_of(shape.arguments, LeadsToOwner);
    });
    return handsOverOwner;
  }

  /// The Owner members that end with an object of the user's class `record`.
  Fields OwnersIn(const CXXRecordDecl* record) {
    if (record == nullptr || IsInRuntime(*record) || IsInStandardLibrary(*record)) return {};
    if (const auto [known, isNew] = ownersIn_.try_emplace(record); !isNew) return known->second;
    llvm::SmallSetVector<const FieldDecl*, 2> owners;
    for (const FieldDecl* field : record->fields()) {
      if (IsOwnerType(field->getType())) owners.insert(field);
    }
    for (const QualType part : PartsOf(*record)) {
      for (const FieldDecl* owner : OwnersOf(part)) owners.insert(owner);
    }
    return ownersIn_[record] = Fields(owners.begin(), owners.end());
  }

  Fields OwnersOf(QualType type) {
    Fields owners = OwnersIn(RecordOf(type));
    for (const QualType owned : OwnedTypesOf(ElementOf(type))) llvm::append_range(owners, OwnersOf(owned));
    return owners;
  }

  struct Started {
    CleanupReach reach;
    /// Whether some start on that owner is in sight, and every one shows which generator it starts.
    bool isWhole = false;
  };

  const Started& StartedOn(const FieldDecl* owner) {
    const auto [known, isNew] =
        reaches_.try_emplace(owner, Started{{borrows_, arguments_}, started_.contains(owner)});
    if (!isNew) return known->second;
    for (const Expr* routine : started_.lookup(owner)) {
      const auto* call = dyn_cast<CallExpr>(AsWritten(routine)->IgnoreParens());
      const FunctionDecl* generator = call != nullptr ? call->getDirectCallee() : nullptr;
      const auto* method = dyn_cast_or_null<CXXMethodDecl>(generator);
      if (generator != nullptr) known->second.reach.Add(*generator);
      if (generator == nullptr || !generator->hasBody() || (method != nullptr && method->isVirtual()))
        known->second.isWhole = false;
    }
    return known->second;
  }

  bool Refuse(const CXXRecordDecl& record, const OwnerPart& part, const FieldDecl& later,
              bool hasLaterOwner) {
    const Started& started = StartedOn(part.owner);
    const VarDecl* user = started.reach.UserOf(later);
    // Where the starts do not tell, a coroutine that cleans up a class is taken to be on its last Owner.
    const bool isClassesOwn = part.member == nullptr || part.member == part.owner;
    const bool isShared = part.member == nullptr && started_.contains(part.owner);
    if (user == nullptr && isClassesOwn && !hasLaterOwner && (!started.isWhole || isShared))
      user = anyCoroutine_.UserOf(later);
    if (user == nullptr) return false;
    if (!reported_.insert(part.location).second) return true;
    if (part.member != nullptr) {
      diagnostics_.Error(
          part.location,
          "%0 %select{holds|is}1 an mn::Owner, and stops its coroutines only after %2 is destroyed, "
          "which they use as they end; declare %0 as the last member")
          << part.member << (part.member == part.owner) << &later;
    } else {
      diagnostics_.Error(
          part.location,
          "the mn::Owner in this base class stops its coroutines only after %0 is destroyed, which "
          "they use as they end; give %1 a destructor that calls SetActive(false) on that Owner")
          << &later << &record;
    }
    diagnostics_.Note(later.getLocation(), "%0 is declared here") << &later;
    diagnostics_.Note(user->getLocation(), "the destructor of this local uses %0") << &later;
    return true;
  }

  BorrowAnalysis& borrows_;
  Diagnostics& diagnostics_;
  ArgumentIndex arguments_;
  CleanupReach anyCoroutine_;
  llvm::DenseMap<const FieldDecl*, std::vector<const Expr*>> started_;
  std::unordered_map<const FieldDecl*, Started> reaches_;
  llvm::DenseMap<const CXXRecordDecl*, Fields> ownersIn_;
  llvm::DenseSet<SourceLocation> reported_;
};

}  // namespace

void CheckOwners(const Findings& findings, BorrowAnalysis& borrows, Diagnostics& diagnostics) {
  OwnerCheck check(findings, borrows, diagnostics);
  for (const CXXRecordDecl* record : findings.classes) check.Check(*record);
}

}  // namespace mn::tool
