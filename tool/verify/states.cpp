#include "clang/AST/Expr.h"
#include "verify/verify.hpp"

namespace mn::tool {
namespace {

/// For each state and each gate, the last gate that a resume passes on its way there.
struct ResumePaths {
  explicit ResumePaths(const Plan& plan) {
    for (const auto [id, gate] : llvm::enumerate(plan.gates)) {
      for (const Gate::Hop& hop : gate.hops) {
        if (!hop.gate) toState[hop.first] = id;
        if (hop.gate) hopTo[*hop.gate] = {id, hop};
      }
    }
    for (const auto [id, gate] : llvm::enumerate(plan.gates)) {
      const auto hop = hopTo.find(gate.sharesLabel.value_or(id));
      if (hop != hopTo.end() && Covers(hop->second.second, gate)) toGate[id] = hop->second.first;
    }
  }

  static bool Covers(const Gate::Hop& hop, const Gate& gate) {
    return !gate.hops.empty() && hop.first <= gate.hops.front().first && gate.hops.back().last <= hop.last;
  }

  llvm::DenseMap<GateId, std::pair<GateId, Gate::Hop>> hopTo;
  llvm::DenseMap<unsigned, GateId> toState;
  llvm::DenseMap<GateId, GateId> toGate;
};

void VerifyNumbers(Verification& verification) {
  unsigned states = 0;
  bool isInOrder = true;
  for (const Event& event : verification.events) {
    if (event.kind == Event::Kind::Suspend) isInOrder &= event.id == ++states;
    if (event.kind == Event::Kind::Token && verification.index.Suspends({event.id, event.id}))
      verification.flaws.push_back({event.id, "this suspension is left as it was written"});
  }
  if (!isInOrder || states != verification.index.suspensions.size() ||
      states != verification.plan.suspensions.size())
    verification.flaws.push_back(
        {verification.plan.body.first, "its states are not its suspensions, one for one"});
}

}  // namespace

void VerifyStates(Verification& verification) {
  VerifyNumbers(verification);
  if (!verification.flaws.empty()) return;

  struct InForce {
    GateId gate = 0;
    /// The way to it passes all the gates before it.
    bool isOnPath = true;
  };
  const ResumePaths paths(verification.plan);
  std::vector<InForce> gates(1);
  std::vector<std::size_t> scopes;
  const auto leadsHere = [&](const llvm::DenseMap<unsigned, GateId>& passed, unsigned id) {
    const auto found = passed.find(id);
    return gates.back().isOnPath && found != passed.end() && found->second == gates.back().gate;
  };
  for (const Event& event : verification.events) {
    if (event.kind == Event::Kind::OpenScope) {
      scopes.push_back(gates.size());
    } else if (event.kind == Event::Kind::CloseScope) {
      gates.resize(scopes.back());
      scopes.pop_back();
    } else if (event.kind == Event::Kind::Enter) {
      gates.push_back({event.id, leadsHere(paths.toGate, event.id)});
    } else if (event.kind == Event::Kind::Suspend && !leadsHere(paths.toState, event.id)) {
      verification.flaws.push_back(
          {verification.KeywordOf(event.id), "a resume does not pass the guards that are in force here"});
    }
  }
}

}  // namespace mn::tool
