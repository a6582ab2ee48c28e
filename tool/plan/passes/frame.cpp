// Lays out the frame. Arguments come first, so that the class is built as an aggregate, and in falling
// alignment; `state` and the locals follow in rising alignment. That leaves little padding.
//
//     double a (1-1), char b (1-2), int c (2-2)      char b;  union { double a; int c; };
#include <map>

#include "clang/AST/ASTContext.h"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

struct Footprint {
  std::int64_t size = 0;
  std::int64_t alignment = 0;
};

/// Only a guide to the order, so a guess will do where the type is not known yet.
Footprint FootprintOf(const Entity& entity, const ASTContext& context) {
  const QualType type = entity.isReference ? context.VoidPtrTy : entity.type;
  if (type.isNull() || type->isDependentType() || type->isUndeducedType() || type->isIncompleteType() ||
      InvolvesMachine(type)) {
    const std::int64_t pointer = context.getTypeSizeInChars(context.VoidPtrTy).getQuantity();
    return {2 * pointer, pointer};
  }
  return {context.getTypeSizeInChars(type).getQuantity(), context.getTypeAlignInChars(type).getQuantity()};
}

/// Fields that are never in use together.
class Group {
 public:
  bool Admits(const Entity& entity) const {
    const auto next = spans_.lower_bound(entity.started);
    return isShared_ && (next == spans_.end() || next->second > entity.ended);
  }

  void Add(EntityId id, const Entity& entity, Footprint footprint) {
    members.push_back(id);
    spans_[entity.ended] = entity.started;
    isShared_ = CanShare(entity);
    alignment = std::max(alignment, footprint.alignment);
  }

  /// A flag must stay clear between uses, and a union's scalar must not be reached through a pointer.
  static bool CanShare(const Entity& entity) {
    return entity.storage == Storage::Slot ||
           (entity.storage == Storage::Plain && !entity.escapes && !entity.bound);
  }

  std::vector<EntityId> members;
  std::int64_t alignment = 0;

 private:
  /// When each member starts, by when it ends.
  std::map<unsigned, unsigned> spans_;
  bool isShared_ = false;
};

/// Bounds the search, so that planning stays linear.
constexpr std::size_t kGroupsTried = 64;

std::vector<Group> ShareStorage(Planning& planning, std::vector<EntityId> fields,
                                const std::vector<Footprint>& footprints) {
  llvm::stable_sort(fields, [&](EntityId a, EntityId b) { return footprints[a].size > footprints[b].size; });
  std::vector<Group> groups;
  for (const EntityId id : fields) {
    const Entity& entity = planning[id];
    auto group = groups.end() - static_cast<std::ptrdiff_t>(
                                    Group::CanShare(entity) ? std::min(groups.size(), kGroupsTried) : 0);
    while (group != groups.end() && !group->Admits(entity)) ++group;
    (group != groups.end() ? *group : groups.emplace_back()).Add(id, entity, footprints[id]);
  }
  for (Group& group : groups) llvm::sort(group.members);
  llvm::sort(groups, [](const Group& a, const Group& b) {
    return std::pair(a.alignment, a.members.front()) < std::pair(b.alignment, b.members.front());
  });
  return groups;
}

/// The runtime destroys a slot's content, and it is nobody's friend.
void CheckDestructor(Planning& planning, const Entity& entity) {
  if (entity.type.isNull() || entity.isReference || entity.storage == Storage::Plain) return;
  const CXXRecordDecl* record = ElementOf(entity.type)->getAsCXXRecordDecl();
  const CXXDestructorDecl* destructor =
      record != nullptr && record->hasDefinition() ? record->getDestructor() : nullptr;
  if (destructor == nullptr || destructor->getAccess() == AS_public) return;
  planning.diagnostics.Error(
      planning.tokens[entity.position].location,
      "an object that outlives a suspension needs a public destructor, and %0 has none")
      << entity.type;
}

void OrderArguments(Planning& planning, const std::vector<Footprint>& footprints) {
  std::vector<EntityId>& arguments = planning.plan.arguments;
  const auto destructs = [&](EntityId id) { return planning[id].destructs; };
  std::vector<EntityId> destroyed;
  llvm::copy_if(arguments, std::back_inserter(destroyed), destructs);
  llvm::stable_sort(
      arguments, [&](EntityId a, EntityId b) { return footprints[a].alignment > footprints[b].alignment; });
  // Those with destructors keep their order, which is the order of their lives.
  auto next = destroyed.begin();
  for (EntityId& argument : arguments) {
    if (destructs(argument)) argument = *next++;
  }
}

}  // namespace

void PlanFrame(Planning& planning) {
  Plan& plan = planning.plan;
  std::vector<Footprint> footprints(plan.entities.size());
  std::vector<EntityId> fields;
  for (EntityId id = 0; id < plan.entities.size(); id++) {
    Entity& entity = planning[id];
    if (entity.storage == Storage::Native) entity.inFrame = false;
    if (entity.storage == Storage::Native || entity.storage == Storage::PackMember || entity.declaredInPlace)
      continue;
    CheckDestructor(planning, entity);
    footprints[id] = FootprintOf(entity, planning.Ast());
    entity.inFrame |= entity.IsArgument();
    (entity.IsArgument() ? plan.arguments : entity.inFrame ? fields : plan.stackStorage).push_back(id);
  }
  OrderArguments(planning, footprints);
  for (Group& group : ShareStorage(planning, std::move(fields), footprints)) {
    plan.fieldGroups.push_back(std::move(group.members));
  }
}

}  // namespace mn::tool
