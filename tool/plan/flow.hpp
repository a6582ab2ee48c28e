// Numbers the states, and tracks which gates and entities are open as the planner moves through the body.
#pragma once

#include "plan/planning.hpp"

namespace mn::tool {

class Flow {
 public:
  explicit Flow(Planning& planning);

  /// A C++ scope of the lowered code. What is opened inside it closes with it.
  class Scope {
   public:
    explicit Scope(Flow& flow) : flow_(flow), gates_(flow.gates_.size()), entities_(flow.entities_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { flow_.CloseDownTo(gates_, entities_); }

   private:
    Flow& flow_;
    std::size_t gates_;
    std::size_t entities_;
  };

  /// Gives the next state to `expression`.
  int AddSuspension(const clang::Expr& expression);
  GateId OpenGate(std::string label);
  unsigned AddJumpLabel(std::string label);

  /// From here on `entity`'s storage is in use, though it is not yet live.
  void StartBuilding(EntityId entity);
  /// `entity` is live from here to the end of the scope. Adds its guard, and `bindings`, to `steps`.
  void Begin(EntityId entity, Steps& steps, Code bindings = Code());
  /// The same, for an entity that lives as long as `gate`, which was opened ahead of it to hold its guard.
  void BeginUnder(GateId gate, EntityId entity);

  /// Ends the function.
  void Finish() { CloseDownTo(0, 0); }

 private:
  int NextState() const { return static_cast<int>(plan_.suspensions.size()) + 1; }
  void MarkLive(EntityId entity);
  void End(EntityId entity);
  void CloseDownTo(std::size_t gates, std::size_t entities);

  Plan& plan_;
  std::vector<GateId> gates_;
  std::vector<EntityId> entities_;
  llvm::DenseMap<GateId, std::vector<EntityId>> heldByGate_;
  unsigned clock_ = 0;
};

/// Adds `inner` to `steps`, in braces if it declares anything that must end with it.
void AppendScoped(Steps& steps, Steps inner, const Plan& plan);

}  // namespace mn::tool
