#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "analysis/types.hpp"
#include "check_plan/instance.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

class TemporaryCheck {
 public:
  explicit TemporaryCheck(const Instance& instance) : instance_(instance) {}

  void Check(const Expr& expression) {
    pending_.clear();
    Walk(expression);
    for (const Unplanned& each : pending_) {
      if (!EndsWithEarlierStep(each, expression)) continue;
      instance_.Refuse(each.location,
                       instance_.Describe(*each.temporary) + " made here outlives the operand that makes it",
                       "keep that operand in a local first");
    }
  }

 private:
  /// A temporary without room.
  struct Unplanned {
    const MaterializeTemporaryExpr* temporary = nullptr;
    SourceLocation location;  ///< Where to blame it.
    unsigned number = 0;
    bool isDefault = false;
  };

  /// The operand of a suspension that is copied out at once, and so needs no room.
  const Expr* ConsumedBy(const Expr& suspension) {
    const Expr* operand = OperandOf(suspension);
    if (instance_.plan.kind == GeneratorKind::Routine)
      return IsHandedOverWait(*operand->IgnoreImplicit()) ? AsTemporary(operand) : nullptr;
    const bool yieldsElements = IsElementsOf(*AsWritten(operand));
    if (yieldsElements && !llvm::is_contained(instance_.plan.elementYields,
                                              instance_.tokens.IndexOf(suspension.getBeginLoc()))) {
      instance_.Refuse(operand->getBeginLoc(), "this is an ElementsOf",
                       "write mn::ElementsOf(...) right after co_yield");
    }
    const bool yieldsReferences =
        TypeArgumentsOf(instance_.function.getReturnType()).front()->isReferenceType();
    return yieldsElements || !yieldsReferences ? AsTemporary(operand) : nullptr;
  }

  void Walk(const Expr& expression) {
    if (const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(&expression)) return WalkDefault(*defaulted);
    const unsigned firstInside = made_;
    const auto* choice = dyn_cast<ConditionalOperator>(&expression);
    std::vector<Unplanned> otherBranch;
    for (const Expr* operand : OperandsOf(expression)) {
      const unsigned firstInOperand = made_;
      if (instance_.held.Has(*operand) && AsTemporary(operand) == nullptr)
        instance_.analysis.FindTemporariesBehind(*operand, instance_.function, pointedInto_);
      Walk(*operand);
      // What one branch makes never meets a suspension in the other.
      while (choice != nullptr && operand == choice->getTrueExpr() && !pending_.empty() &&
             pending_.back().number >= firstInOperand) {
        otherBranch.push_back(pending_.back());
        pending_.pop_back();
      }
    }
    pending_.insert(pending_.end(), otherBranch.rbegin(), otherBranch.rend());
    const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression);
    if (temporary != nullptr && !IsExtended(expression) &&
        (instance_.escapes.MustKeep(*temporary) || pointedInto_.contains(temporary)) &&
        !instance_.HasRoom(*temporary)) {
      pending_.push_back({temporary, temporary->getBeginLoc(), made_++});
    }
    if (!IsSuspension(&expression)) return;
    const Expr* consumed = ConsumedBy(expression);
    llvm::erase_if(pending_, [&](const Unplanned& each) {
      if (each.number < firstInside && IsMadeAfterwards(each, expression)) return false;
      if (each.temporary != consumed) {
        instance_.Refuse(each.location,
                         instance_.Describe(*each.temporary) + " made here outlives a suspension",
                         "keep it in a local, or write the conversion out");
      }
      return true;
    });
  }

  /// Whether a step makes it, and so destroys it, while some of `whole` is still to be evaluated.
  bool EndsWithEarlierStep(const Unplanned& unplanned, const Expr& whole) const {
    const TokenStream& tokens = instance_.tokens;
    const std::optional<TokenIndex> first = tokens.Find(unplanned.location);
    const std::optional<TokenIndex> last =
        unplanned.isDefault ? first : tokens.Find(unplanned.temporary->getEndLoc());
    const TokenIndex end = tokens.Find(whole.IgnoreParenCasts()->getEndLoc()).value_or(0);
    if (!first || !last) return false;
    const auto holds = [&](TokenRange step) { return step.Contains(*first) && step.Contains(*last); };
    // The conversion of a settled operand is left to what remains.
    const bool isOfSettled = !unplanned.isDefault && instance_.settled.Has(*unplanned.temporary);
    return llvm::any_of(instance_.plan.settledOperands,
                        [&](TokenRange step) {
                          return holds(step) && (!isOfSettled || step.first < *first || step.last > *last);
                        }) ||
           llvm::any_of(instance_.plan.convertedOperands,
                        [&](TokenRange step) { return holds(step) && !step.Contains(end); });
  }

  /// Whether the plan makes it only after `suspension`, so that it needs no room. That nothing could tell
  /// when it is made is for the check of order to say.
  bool IsMadeAfterwards(const Unplanned& unplanned, const Expr& suspension) const {
    const MaterializeTemporaryExpr& temporary = *unplanned.temporary;
    return !unplanned.isDefault && instance_.IsConverted(temporary) &&
           !DestructionIsObservable(temporary.getType()) &&
           !instance_.IsInsideEarlierStep(temporary, suspension);
  }

  void WalkDefault(const CXXDefaultArgExpr& argument) {
    const TokenIndex call = instance_.tokens.Find(argument.getUsedLocation()).value_or(0);
    if (llvm::any_of(instance_.plan.defaultedCalls, [&](TokenRange range) { return range.Contains(call); }))
      return;
    const std::size_t known = pending_.size();
    Walk(*argument.getExpr());
    for (Unplanned& each : llvm::drop_begin(pending_, known)) {
      each.location = argument.getUsedLocation();
      each.isDefault = true;
    }
  }

  const Instance& instance_;
  TemporarySet pointedInto_;
  std::vector<Unplanned> pending_;  // Those of this expression, so far.
  unsigned made_ = 0;
};

}  // namespace

void CheckInstantiatedTemporaries(const Instance& instance) {
  TemporaryCheck check(instance);
  for (const Expr* expression : instance.index.suspendingExpressions) check.Check(*expression);
}

}  // namespace mn::tool
