// Notes the scopes of the lowered code, and what begins in each, as the steps are made.
#pragma once

#include "plan/plan.hpp"

namespace mn::tool {

class ScopeRecorder {
 public:
  explicit ScopeRecorder(Plan& plan);

  class Opened {
   public:
    explicit Opened(ScopeRecorder& recorder);
    Opened(const Opened&) = delete;
    Opened& operator=(const Opened&) = delete;
    ~Opened() { recorder_.scope_ = outer_; }

   private:
    ScopeRecorder& recorder_;
    unsigned outer_;
  };

  /// Gives the next state to `expression`.
  int AddSuspension(const clang::Expr& expression);
  GateId OpenGate(std::string label);
  unsigned AddJumpLabel(std::string label);

  /// From here on `entity`'s storage is in use, though it is not yet alive.
  void StartBuilding(EntityId entity) { Note({Scope::Item::Kind::Building, entity}); }
  /// `entity` is alive from here to the end of the scope. Adds its guard, and `bindings`, to `steps`.
  void Begin(EntityId entity, Steps& steps, Code bindings = Code());
  /// The same, for an entity that the code itself destroys.
  void BeginUnguarded(EntityId entity) { Note({Scope::Item::Kind::Alive, entity}); }
  /// The same, for an entity that lives as long as `gate`, which was opened ahead of it to hold its guard.
  void BeginUnder(GateId gate, EntityId entity);

 private:
  void Note(Scope::Item item) { plan_.scopes[scope_].items.push_back(item); }

  Plan& plan_;
  unsigned scope_ = 0;
};

/// Adds `inner` to `steps`, in braces if it declares anything that must end with it.
void AppendScoped(Steps& steps, Steps inner, const Plan& plan);

}  // namespace mn::tool
