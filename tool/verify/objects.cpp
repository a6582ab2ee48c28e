#include "analysis/liveness.hpp"
#include "verify/verify.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// A place in the plan's code.
struct Moment {
  std::size_t event = 0;
  int statesBefore = 0;
};

/// What the plan's code does with one entity.
struct Life {
  unsigned constructions = 0;
  unsigned guards = 0;
  bool isTaken = false;
  std::optional<Moment> built;
  std::optional<Moment> firstUse;
  Moment lastUse;
  Moment guardBegins;
  Moment guardEnds;
};

std::vector<Life> LivesIn(const Verification& verification) {
  std::vector<Life> lives(verification.plan.entities.size());
  std::vector<EntityId> guarded;
  std::vector<std::size_t> scopes;
  Moment now;
  for (const Event& event : verification.events) {
    now.event++;
    switch (event.kind) {
      case Event::Kind::OpenScope: scopes.push_back(guarded.size()); break;
      case Event::Kind::CloseScope:
        for (; guarded.size() > scopes.back(); guarded.pop_back()) lives[guarded.back()].guardEnds = now;
        scopes.pop_back();
        break;
      case Event::Kind::Construct:
        if (lives[event.id].constructions++ == 0) lives[event.id].built = now;
        break;
      case Event::Kind::Mention:
        if (!lives[event.id].firstUse) lives[event.id].firstUse = now;
        lives[event.id].lastUse = now;
        break;
      case Event::Kind::Enter:
        for (const EntityId id : verification.plan.gates[event.id].guards) {
          lives[id].guards++;
          lives[id].guardBegins = now;
          guarded.push_back(id);
        }
        break;
      case Event::Kind::Take:
        // It guards a wait from the step that builds it, since only the suspension comes between.
        lives[event.id].guards++;
        lives[event.id].isTaken = true;
        lives[event.id].guardBegins = lives[event.id].built.value_or(now);
        lives[event.id].guardEnds = now;
        break;
      case Event::Kind::Suspend: now.statesBefore++; break;
      case Event::Kind::Token: break;
    }
  }
  return lives;
}

class ObjectCheck {
 public:
  explicit ObjectCheck(Verification& verification)
      : verification_(verification), plan_(verification.plan), lives_(LivesIn(verification)) {
    for (const std::vector<EntityId>& group : plan_.fieldGroups) fields_.insert(group.begin(), group.end());
  }

  void Run() {
    CheckLocals();
    for (EntityId id = 0; id < plan_.entities.size(); id++) {
      const Entity& entity = plan_.entities[id];
      if (!entity.IsPerCall() || entity.IsArgument() || entity.storage == Storage::Native) continue;
      if (entity.role == Role::Generated && entity.storage != Storage::Expansion) CheckUses(id);
      if (entity.storage != Storage::Plain && entity.storage != Storage::PackMember) CheckDestruction(id);
    }
    for (const std::vector<EntityId>& group : plan_.fieldGroups) CheckSharing(group);
  }

 private:
  /// The states in which the frame holds it, which disposing, copying and sharing all go by.
  int StatesHeld(EntityId id) const {
    const Entity& entity = plan_.entities[id];
    return fields_.contains(id) ? entity.lastState - entity.firstState + 1 : 0;
  }

  bool IsHeldThroughout(EntityId id, Moment from, Moment to) const {
    const Entity& entity = plan_.entities[id];
    return from.statesBefore >= to.statesBefore ||
           (fields_.contains(id) && entity.firstState <= from.statesBefore + 1 &&
            to.statesBefore <= entity.lastState);
  }

  // Against the source, and not against what the planner made of it.
  void CheckLocals() {
    const BodyIndex& index = verification_.index;
    const Liveness liveness(verification_.tokens, index);
    llvm::DenseMap<const Decl*, EntityId> entityOf;
    for (const auto [id, entity] : llvm::enumerate(plan_.entities)) entityOf[entity.declaration] = id;

    for (const LocalDeclaration& local : index.locals) {
      const auto* variable = dyn_cast<VarDecl>(local.declaration);
      if (variable == nullptr) continue;
      const EntityId id = entityOf.lookup(variable);
      const Entity& entity = plan_.entities[id];
      // A declaration that is all of one branch of an `if` ends at the `else`.
      const TokenIndex next = verification_.tokens.RangeOfStatement(*local.statement).last + 1;
      if (!entity.IsPerCall() || verification_.tokens.Is(next, tok::kw_else)) continue;

      const QualType type = variable->getType();
      const bool isAlive = NeedsDestruction(type) ||
                           (!type->isReferenceType() && verification_.escapes.variables.contains(variable)) ||
                           liveness.CrossesSuspension(
                               *variable, local.initialisedAt.value_or(entity.position), local.scopeEnd);
      const auto inScope = llvm::upper_bound(index.suspensions, local.scopeEnd) -
                           llvm::upper_bound(index.suspensions, entity.position);
      if (isAlive && StatesHeld(id) < inScope)
        verification_.Report(entity, "is alive at a suspension, but is not in the frame there");
    }
  }

  void CheckUses(EntityId id) {
    const Entity& entity = plan_.entities[id];
    const Life& life = lives_[id];
    if (!life.firstUse) return;
    if (!life.built || life.firstUse->event < life.built->event)
      return verification_.Report(entity, "is used before it is built");
    const EntityId storage = entity.storage == Storage::PackMember ? *entity.owner : id;
    if (!IsHeldThroughout(storage, *life.built, life.lastUse))
      verification_.Report(entity, "is used after a suspension, but is not in the frame there");
  }

  void CheckDestruction(EntityId id) {
    const Entity& entity = plan_.entities[id];
    const Life& life = lives_[id];
    const bool isExpansion = entity.storage == Storage::Expansion;
    if (!isExpansion && life.constructions != 1)
      return verification_.Report(entity, "is not built exactly once");
    const bool destructs = entity.destructs ||
                           (!entity.type.isNull() && !entity.isReference && !entity.type->isDependentType() &&
                            entity.type.isDestructedType() != QualType::DK_none);
    if (life.guards != (destructs || life.isTaken ? 1 : 0))
      return verification_.Report(entity, "is not destroyed exactly once");
    if (!destructs) return;

    const Moment built = life.built.value_or(life.guardBegins);
    if (built.event > life.guardEnds.event)
      return verification_.Report(entity, "is built after its guard has gone");
    // Only a flag lets a guard come first, and nothing may come between an object and its guard.
    if (life.guardBegins.event < built.event ? entity.storage != Storage::MaybeSlot
                                             : built.statesBefore != life.guardBegins.statesBefore)
      return verification_.Report(entity, "is not guarded from the moment that it is built");
    if (life.isTaken && life.guardEnds.statesBefore != built.statesBefore + 1)
      return verification_.Report(entity, "has no guard, but outlives its own suspension");
    const int first =
        isExpansion ? std::max(entity.firstState, built.statesBefore + 1) : built.statesBefore + 1;
    const int last = life.guardEnds.statesBefore;
    const bool isDisposed =
        first > last ? StatesHeld(id) == 0
                     : fields_.contains(id) && entity.firstState == first && entity.lastState == last;
    if (!isDisposed) verification_.Report(entity, "would be disposed of in other states than it is alive in");
  }

  /// From the first event that touches it to the last.
  std::pair<std::size_t, std::size_t> SpanOf(EntityId id) const {
    const Life& life = lives_[id];
    const std::size_t first = life.built ? life.built->event : life.firstUse.value_or(Moment()).event;
    return {first, std::max({first, life.lastUse.event, life.guardEnds.event})};
  }

  void CheckSharing(std::vector<EntityId> group) {
    llvm::sort(group, [this](EntityId a, EntityId b) {
      return plan_.entities[a].firstState < plan_.entities[b].firstState;
    });
    for (std::size_t i = 1; i < group.size(); i++) {
      const Entity& entity = plan_.entities[group[i]];
      const std::size_t begins = SpanOf(group[i]).first;
      if (entity.firstState <= plan_.entities[group[i - 1]].lastState ||
          (begins != 0 && begins < SpanOf(group[i - 1]).second))
        verification_.Report(entity, "shares its storage with something that is still alive");
    }
  }

  Verification& verification_;
  const Plan& plan_;
  std::vector<Life> lives_;
  llvm::DenseSet<EntityId> fields_;
};

}  // namespace

void VerifyObjects(Verification& verification) { ObjectCheck(verification).Run(); }

}  // namespace mn::tool
