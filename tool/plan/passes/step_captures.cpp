// Some steps are written inside a lambda: to copy-initialise, or to unpack a pack's storage. This finds what
// each such lambda must be handed.
//
//     construct text: `first + 1`      construct text: `first + 1`, captures first
#include "plan/mentions.hpp"
#include "plan/passes/planning.hpp"

namespace mn::tool {
namespace {

void FindCaptures(const Plan& plan, Steps& steps) {
  for (Step& step : steps) {
    FindCaptures(plan, step.body);
    const bool constructs = step.kind == Step::Kind::Construct;
    if (!constructs && step.kind != Step::Kind::Evaluate) continue;
    if (!plan.expansions.empty()) {
      llvm::copy_if(MentionsOf(plan, constructs ? FieldOf(step.id) + step.code : step.code).objects,
                    std::back_inserter(step.packs),
                    [&](EntityId id) { return plan.entities[id].storage == Storage::PackMember; });
    }
    if (step.packs.empty() && !(constructs && step.construction == Construction::Return)) continue;
    llvm::copy_if(
        MentionsOf(plan, step.code).objects, std::back_inserter(step.captures.emplace()), [&](EntityId id) {
          return plan.entities[id].role == Role::Binding && plan.entities[id].storage == Storage::Native;
        });
  }
}

}  // namespace

void FindStepCaptures(Planning& planning) {
  for (Steps& steps : planning.plan.stepLists) FindCaptures(planning.plan, steps);
}

}  // namespace mn::tool
