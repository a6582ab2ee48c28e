// Finds the states in which each object is alive. One that is alive in any becomes a field.
//
//     { alive a;  suspend 1;  { alive b; }  { alive c;  suspend 2; } }
//
//     a: field, states 1-2      b: stack      c: field, states 2-2
#include "plan/passes/planning.hpp"

namespace mn::tool {
namespace {

class Hoister {
 public:
  explicit Hoister(Plan& plan) : plan_(plan) {}

  void Walk(const Scope& scope) {
    using Kind = Scope::Item::Kind;
    for (const Scope::Item& item : scope.items) {
      if (item.kind == Kind::Scope) Walk(plan_.scopes[item.id]);
      if (item.kind == Kind::Suspension) state_ = static_cast<int>(item.id);
      if (item.kind == Kind::Building) plan_.entities[item.id].started = ++clock_;
      if (item.kind == Kind::Alive) Begin(plan_.entities[item.id]);
      if (item.keeper) kept_[*item.keeper].push_back(item.id);
    }
    for (const Scope::Item& item : llvm::reverse(scope.items)) {
      if (item.kind == Kind::Alive && !item.keeper) End(plan_.entities[item.id]);
      if (item.kind != Kind::Gate) continue;
      for (const EntityId id : kept_.lookup(item.id)) End(plan_.entities[id]);
    }
  }

 private:
  void Begin(Entity& entity) {
    entity.built = ++clock_;
    if (entity.started == 0) entity.started = entity.built;
    entity.firstState = state_ + 1;
  }

  void End(Entity& entity) {
    entity.ended = ++clock_;
    entity.lastState = state_;
    entity.inFrame = !entity.declaredInPlace && entity.firstState <= entity.lastState;
  }

  Plan& plan_;
  llvm::DenseMap<GateId, std::vector<EntityId>> kept_;
  int state_ = 0;
  unsigned clock_ = 0;
};

}  // namespace

void Hoist(Planning& planning) { Hoister(planning.plan).Walk(planning.plan.scopes.front()); }

}  // namespace mn::tool
