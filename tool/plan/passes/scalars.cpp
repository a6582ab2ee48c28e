// A scalar that no suspension needs is declared in place. But compilers cannot see that a resume never runs
// on from a gate, and warn that one which is read behind it has no value. Such a scalar gets one at the top.
//
//     declare a = 1, b = 2;  Use(a);  gate c;  Use(b);  suspend 1;
//
//     a: in place      b: stack
#include "plan/passes/planning.hpp"
#include "plan/trace.hpp"

namespace mn::tool {
namespace {

std::optional<EntityId> EntityOf(const Event& event, const Plan& plan) {
  if (event.kind == Event::Kind::Construct || event.kind == Event::Kind::Mention) return event.id;
  if (event.kind != Event::Kind::Token) return std::nullopt;
  const auto edit = plan.tokenEdits.find(event.id);
  return edit != plan.tokenEdits.end() ? edit->second.entity : std::nullopt;
}

}  // namespace

void LiftScalars(Planning& planning) {
  const Plan& plan = planning.plan;
  if (llvm::none_of(plan.entities, [](const Entity& entity) { return entity.declaredInPlace; })) return;
  unsigned gates = 0;
  llvm::DenseMap<EntityId, unsigned> gatesAtFirstUse;
  for (const Event& event : TraceOf(plan, planning.tokens)) {
    if (event.kind == Event::Kind::Enter && !plan.gates[event.id].hops.empty()) gates++;
    const std::optional<EntityId> id = EntityOf(event, plan);
    if (id && gatesAtFirstUse.try_emplace(*id, gates).first->second != gates)
      planning[*id].declaredInPlace = false;
  }
}

}  // namespace mn::tool
