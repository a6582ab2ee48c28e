#include "check_plan/copyable.hpp"

#include "llvm/ADT/StringSet.h"

namespace mn::tool {
using namespace clang;

namespace {

using Need = SnapshotRisk::Need;

class RiskJudge {
 public:
  explicit RiskJudge(llvm::ArrayRef<Plan> plans) {
    for (const Plan& plan : plans) plans_[plan.function->getCanonicalDecl()] = &plan;
  }

  bool Stands(const SnapshotRisk& risk, bool isHeld) {
    return risk.need == Need::Nothing ? isHeld || !risk.needsMove : !Meets(risk.callee, risk.need);
  }

 private:
  bool Meets(const FunctionDecl* callee, Need need) {
    const auto* method = dyn_cast_or_null<CXXMethodDecl>(callee);
    if (callee == nullptr || (method != nullptr && method->isVirtual())) return false;
    const FunctionDecl* pattern = callee->getTemplateInstantiationPattern();
    const Plan* plan = plans_.lookup((pattern != nullptr ? pattern : callee)->getCanonicalDecl());
    if (plan == nullptr) return false;
    // A generator that calls itself meets the need if the rest of it does.
    const std::pair<const Plan*, unsigned> key(plan, static_cast<unsigned>(need));
    if (const auto [known, isNew] = answers_.try_emplace(key, true); !isNew) return known->second;
    const CopyFacts& facts = plan->copying;
    const bool meets =
        need == Need::CalleeCopies
            ? !facts.hidesGiven &&
                  llvm::none_of(facts.risks, [this](const SnapshotRisk& risk) { return Stands(risk, true); })
            : !(need == Need::CalleeShowsAddresses ? facts.hidesGiven : facts.keepsGivenBuffer) &&
                  llvm::all_of(facts.passesGiven,
                               [&](const FunctionDecl* next) { return Meets(next, need); });
    return answers_[key] = meets;
  }

  llvm::DenseMap<const FunctionDecl*, const Plan*> plans_;
  llvm::DenseMap<std::pair<const Plan*, unsigned>, bool> answers_;
};

}  // namespace

void RequireCopyable(llvm::ArrayRef<Plan> plans, Diagnostics& diagnostics) {
  RiskJudge judge(plans);
  for (const Plan& plan : plans) {
    if (plan.kind != GeneratorKind::Routine) continue;
    llvm::StringSet<> reported;
    for (const SnapshotRisk& risk : plan.copying.risks) {
      if (!judge.Stands(risk, false) || !reported.insert(risk.reason).second) continue;
      const bool isAtSuspension = risk.states.last >= 1;
      diagnostics.Error(isAtSuspension
                            ? plan.suspensions[std::max(risk.states.first, 1) - 1].expression->getBeginLoc()
                            : plan.function->getLocation(),
                        "a snapshot %select{|at this suspension }0could be refused: %1; %select{keep only "
                        "what can be copied across a "
                        "suspension, such as an index or a shared_ptr|define that generator in this file or "
                        "a header, and keep "
                        "it copyable, or hand it a copy}2")
          << isAtSuspension << risk.reason << (risk.need != Need::Nothing);
    }
  }
}

}  // namespace mn::tool
