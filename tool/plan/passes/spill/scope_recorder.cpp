#include "plan/passes/spill/scope_recorder.hpp"

namespace mn::tool {

using ItemKind = Scope::Item::Kind;

ScopeRecorder::ScopeRecorder(Plan& plan) : plan_(plan) {
  plan_.gates.emplace_back();
  plan_.scopes.emplace_back();
}

ScopeRecorder::Opened::Opened(ScopeRecorder& recorder) : recorder_(recorder), outer_(recorder.scope_) {
  const unsigned inner = recorder.plan_.scopes.size();
  recorder.Note({ItemKind::Scope, inner});
  recorder.plan_.scopes.emplace_back();
  recorder.scope_ = inner;
}

int ScopeRecorder::AddSuspension(const clang::Expr& expression) {
  const unsigned state = plan_.suspensions.size() + 1;
  plan_.suspensions.push_back({&expression, "resume_" + std::to_string(state)});
  Note({ItemKind::Suspension, state});
  return static_cast<int>(state);
}

GateId ScopeRecorder::OpenGate(std::string label) {
  const GateId id = plan_.gates.size();
  plan_.gates.emplace_back().label = std::move(label);
  Note({ItemKind::Gate, id});
  return id;
}

unsigned ScopeRecorder::AddJumpLabel(std::string label) {
  plan_.jumpLabels.push_back(std::move(label));
  return plan_.jumpLabels.size() - 1;
}

void ScopeRecorder::Begin(EntityId id, Steps& steps, Code bindings) {
  Note({ItemKind::Alive, id});
  const Entity& entity = plan_.entities[id];
  if (!entity.destructs && bindings.Empty()) return;
  const GateId gate = OpenGate("enter_" + entity.label);
  if (entity.destructs) plan_.gates[gate].guards.push_back(id);
  plan_.gates[gate].bindings = std::move(bindings);
  steps.push_back(Step::Of(Step::Kind::Enter, gate));
}

void ScopeRecorder::BeginUnder(GateId gate, EntityId id) {
  Note({ItemKind::Alive, id, gate});
  if (plan_.entities[id].destructs) plan_.gates[gate].guards.push_back(id);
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
