// Names everything. The user's names are handed out first, so that they change only on a real collision.
//
//     { Text x; ... } { Text x; ... }      x, kept in x_ under x_guard;  x_2, kept in x_2_ under x_2_guard
#include "plan/mentions.hpp"
#include "plan/passes/planning.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// Whether its name is now declared further out than the user declared it.
bool IsWidened(const Entity& entity) {
  if (entity.declaration == nullptr || entity.declaration->getIdentifier() == nullptr) return false;
  if (!entity.IsPerCall()) return entity.hoisted && entity.role != Role::StaticLocal;
  return entity.storage != Storage::Native && !entity.declaredInPlace && !entity.boundAtGate;
}

/// Compilers let a local class reuse the name of a local, but warn once that has become static, or a field.
bool WouldBeShadowed(const Planning& planning, const Entity& entity) {
  const VarDecl* variable = entity.Variable();
  if (variable == nullptr || !planning.index.declaredInClasses.contains(variable->getIdentifier()))
    return false;
  if (entity.role == Role::Constant)
    return !variable->isStaticLocal() && planning.index.tokens.Contains(entity.scope);
  return IsWidened(entity) && entity.storage == Storage::Plain && IsField(entity) && !entity.bound;
}

void NameUsersEntities(Planning& planning) {
  Plan& plan = planning.plan;
  const auto isRenamed = [&](TokenIndex token) {
    const auto edit = plan.tokenEdits.find(token);
    if (edit == plan.tokenEdits.end()) return false;
    // A member is now reached through `self`.
    return edit->second.entity ? IsWidened(planning[*edit->second.entity]) : !edit->second.prefix.Empty();
  };
  for (Entity& entity : plan.entities) {
    const auto* tag = dyn_cast_or_null<TagDecl>(entity.declaration);
    if (const auto first =
            tag != nullptr && !tag->isFirstDecl() ? planning.Find(tag->getFirstDecl()) : std::nullopt) {
      entity.name = planning[*first].name;
    } else if (WouldBeShadowed(planning, entity)) {
      entity.name = planning.names.Fresh(entity.label);
    } else if (IsWidened(entity)) {
      entity.name = planning.names.Widen(entity.label, entity.scope, isRenamed);
    } else if (entity.declaration != nullptr && entity.declaration->getIdentifier() != nullptr) {
      entity.name = entity.label;
    }
  }
}

/// A pragma is copied as it is written.
void CheckNamesInPragmas(Planning& planning) {
  for (const NameUse& use : planning.index.names) {
    const std::optional<EntityId> id = use.inPragma ? planning.Find(use.declaration) : std::nullopt;
    if (!id || planning[*id].name == planning[*id].label) continue;
    planning.diagnostics.Error(use.declaration->getLocation(),
                               "a pragma names %0, which must not share its name with anything else in this "
                               "generator; rename it")
        << use.declaration;
  }
}

/// Decides which entities the body reaches through a reference to their storage.
void ChooseBindings(Planning& planning) {
  llvm::DenseSet<EntityId> shared;
  for (const std::vector<EntityId>& group : planning.plan.fieldGroups) {
    if (group.size() > 1) shared.insert(group.begin(), group.end());
  }
  Mentions mentions = MentionsOf(planning.plan, planning.plan.steps);
  for (const NameUse& use : planning.index.names) {
    if (use.inPragma && planning.Find(use.declaration))
      mentions.objects.insert(*planning.Find(use.declaration));
  }
  for (EntityId id = 0; id < planning.plan.entities.size(); id++) {
    Entity& entity = planning[id];
    const bool isWrapped = entity.storage == Storage::Slot || entity.storage == Storage::MaybeSlot ||
                           entity.storage == Storage::Parameter;
    // gdb does not look into a union of `this`, and under GCC the function's own parameter hides a field.
    const bool isHidden =
        planning.options.forDebugger && (entity.role == Role::Parameter || shared.contains(id));
    const bool isBoundField =
        entity.storage == Storage::Plain && entity.inFrame && (entity.bound || isHidden);
    entity.bound = (isWrapped || isBoundField) && !entity.IsNamedByStorage() && !entity.boundAtGate &&
                   mentions.objects.contains(id);
  }
}

void NameStorage(Planning& planning, Entity& entity) {
  NameTable& names = planning.names;
  const bool isNamed = entity.storage != Storage::Native || entity.hoisted || entity.role == Role::Local;
  if (entity.name.empty() && isNamed && !entity.label.empty() && entity.role != Role::Closure) {
    entity.name = names.Fresh(entity.label);
  }
  const bool isItsOwnStorage = entity.IsNamedByStorage() ||
                               (entity.storage == Storage::Plain && !entity.bound) ||
                               (entity.storage == Storage::Native && entity.role != Role::Binding &&
                                !(entity.role == Role::StaticLocal && entity.hoisted));
  const bool endsInUnderscore = llvm::StringRef(entity.name).ends_with("_");
  entity.field =
      isItsOwnStorage ? entity.name : names.Fresh(entity.name + (endsInUnderscore ? "field" : "_"));
}

std::string Joined(llvm::StringRef stem, llvm::StringRef suffix) {
  return (stem.rtrim('_') + "_" + suffix).str();
}

void NamePrelude(Planning& planning) {
  for (PreludeItem& item : planning.plan.prelude) {
    if (item.kind == PreludeItem::Kind::Declaration) continue;
    Entity& entity = planning[item.entity];
    const std::string stem = entity.name.empty() ? entity.label : entity.name;
    if (item.kind != PreludeItem::Kind::Constant && item.kind != PreludeItem::Kind::Static) {
      entity.alias =
          entity.role == Role::LocalType ? entity.name : planning.names.Fresh(Joined(stem, "type"));
    }
    if (item.kind == PreludeItem::Kind::Alias) continue;
    item.maker =
        planning.names.Fresh(Joined(stem, item.kind == PreludeItem::Kind::Probe ? "probe" : "factory"));
    if (item.kind == PreludeItem::Kind::Factory) entity.maker = item.maker;
  }
}

}  // namespace

void AssignNames(Planning& planning) {
  Plan& plan = planning.plan;
  NameTable& names = planning.names;
  ChooseBindings(planning);
  NameUsersEntities(planning);
  CheckNamesInPragmas(planning);
  for (Entity& entity : plan.entities) NameStorage(planning, entity);
  NamePrelude(planning);

  for (Suspension& suspension : plan.suspensions) suspension.label = names.Fresh(suspension.label);
  for (std::string& label : plan.jumpLabels) label = names.Fresh(label);
  for (Gate& gate : llvm::drop_begin(plan.gates)) {
    if (!gate.IsNeeded()) continue;
    gate.label = gate.sharesLabel ? plan.gates[*gate.sharesLabel].label : names.Fresh(gate.label);
    for (const EntityId guarded : gate.guards)
      gate.guardNames.push_back(names.Fresh(Joined(planning[guarded].name, "guard")));
  }
  const auto isPack = [&](EntityId id) { return planning[id].IsPack(); };
  if (llvm::any_of(plan.arguments, [&](EntityId id) { return planning[id].IsInnerPack(); }))
    plan.unpackerName = names.Fresh("run");
  if (!plan.baseName.empty() || (plan.unpackerName.empty() && llvm::any_of(plan.arguments, isPack)))
    plan.runName = names.Fresh("Run");
  plan.selectorName = names.Fresh("element");
  plan.disposedStateName = names.Fresh("at");
  plan.tableName = names.Fresh("table");
  plan.currentParameterName = names.Unshadowing(plan.currentName);
}

}  // namespace mn::tool
