#include "plan/flow.hpp"

namespace mn::tool {

Flow::Flow(Planning& planning) : plan_(planning.plan) {
  plan_.gates.emplace_back();
  gates_.push_back(0);
}

int Flow::AddSuspension(const clang::Expr& expression) {
  const int state = NextState();
  plan_.suspensions.push_back({&expression, "resume_" + std::to_string(state)});
  plan_.gates[gates_.back()].targets.push_back({state, std::nullopt});
  return state;
}

GateId Flow::OpenGate(std::string label) {
  const GateId id = plan_.gates.size();
  Gate& gate = plan_.gates.emplace_back();
  gate.label = std::move(label);
  gate.firstState = NextState();
  plan_.gates[gates_.back()].targets.push_back({gate.firstState, id});
  gates_.push_back(id);
  return id;
}

unsigned Flow::AddJumpLabel(std::string label) {
  plan_.jumpLabels.push_back(std::move(label));
  return plan_.jumpLabels.size() - 1;
}

void Flow::StartBuilding(EntityId entity) { plan_.entities[entity].started = ++clock_; }

void Flow::MarkLive(EntityId id) {
  Entity& entity = plan_.entities[id];
  entity.built = ++clock_;
  if (entity.started == 0) entity.started = entity.built;
  entity.firstState = NextState();
}

void Flow::Begin(EntityId id, Steps& steps, Code bindings) {
  MarkLive(id);
  entities_.push_back(id);
  const Entity& entity = plan_.entities[id];
  if (!entity.destructs && bindings.Empty()) return;
  const GateId gate = OpenGate("enter_" + entity.label);
  if (entity.destructs) plan_.gates[gate].guards.push_back(id);
  plan_.gates[gate].bindings = std::move(bindings);
  steps.push_back(Step::Of(Step::Kind::Enter, gate));
}

void Flow::BeginUnder(GateId gate, EntityId id) {
  MarkLive(id);
  heldByGate_[gate].push_back(id);
  if (plan_.entities[id].destructs) plan_.gates[gate].guards.push_back(id);
}

void Flow::End(EntityId id) {
  Entity& entity = plan_.entities[id];
  entity.lastState = NextState() - 1;
  entity.ended = ++clock_;
  entity.inFrame = !entity.declaredInPlace && entity.firstState <= entity.lastState;
}

void Flow::CloseDownTo(std::size_t gates, std::size_t entities) {
  for (; entities_.size() > entities; entities_.pop_back()) End(entities_.back());
  for (; gates_.size() > gates; gates_.pop_back()) {
    plan_.gates[gates_.back()].lastState = NextState() - 1;
    for (const EntityId held : heldByGate_.lookup(gates_.back())) End(held);
  }
}

void AppendScoped(Steps& steps, Steps inner, const Plan& plan) {
  const auto declares = [&](const Step& step) {
    return step.kind == Step::Kind::Enter && plan.gates[step.id].IsNeeded();
  };
  if (llvm::any_of(inner, declares)) {
    steps.push_back(Step::Block(std::move(inner)));
  } else {
    std::move(inner.begin(), inner.end(), std::back_inserter(steps));
  }
}

}  // namespace mn::tool
