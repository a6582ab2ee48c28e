// Finds the way from the top of MoveNext() to each suspension. A resume cannot jump past a gate, so it hops
// from each to the next.
//
//     { suspend 1;  gate a;  suspend 2;  { gate b;  suspend 3; } }
//
//     top: 1 to resume_1, 2-3 to a      a: 2 to resume_2, 3 to b      b: 3 to resume_3
#include "plan/passes/planning.hpp"

namespace mn::tool {
namespace {

class PathFinder {
 public:
  explicit PathFinder(Plan& plan) : plan_(plan) {}

  void Walk(const Scope& scope) {
    using Kind = Scope::Item::Kind;
    const std::size_t outer = inForce_.size();
    for (const Scope::Item& item : scope.items) {
      if (item.kind == Kind::Scope) Walk(plan_.scopes[item.id]);
      if (item.kind == Kind::Gate && plan_.gates[item.id].IsNeeded()) inForce_.push_back(item.id);
      if (item.kind != Kind::Suspension) continue;
      const int state = static_cast<int>(item.id);
      plan_.gates[inForce_.back()].hops.push_back({state, state, std::nullopt});
    }
    while (inForce_.size() > outer) Leave(inForce_.pop_back_val());
  }

 private:
  void Leave(GateId id) {
    const Gate& gate = plan_.gates[id];
    if (gate.hops.empty()) return;
    std::vector<Gate::Hop>& hops = plan_.gates[inForce_.back()].hops;
    if (!gate.sharesLabel) hops.push_back({gate.hops.front().first, 0, id});
    hops.back().last = gate.hops.back().last;
  }

  Plan& plan_;
  llvm::SmallVector<GateId> inForce_{0};
};

}  // namespace

void FindResumePaths(Planning& planning) { PathFinder(planning.plan).Walk(planning.plan.scopes.front()); }

}  // namespace mn::tool
