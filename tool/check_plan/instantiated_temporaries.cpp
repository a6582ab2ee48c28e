#include "analysis/expressions.hpp"
#include "analysis/initialisation.hpp"
#include "analysis/types.hpp"
#include "check_plan/instance.hpp"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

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
      if (EndsWithEarlierStep(each)) RefuseEarlyEnd(each);
    }
  }

 private:
  /// A temporary without room.
  struct Unplanned {
    const Expr* temporary = nullptr;
    SourceLocation location;  ///< Where to blame it.
    TokenRange span;          ///< What makes it: its own tokens, or the call whose default argument it is.
    unsigned number = 0;
    bool isDefault = false;
    std::optional<TokenRange> laterWork{};
  };

  void RefuseEarlyEnd(const Unplanned& unplanned) const {
    instance_.Refuse(
        unplanned.location,
        instance_.Describe(*unplanned.temporary) + " made here outlives the operand that makes it",
        "keep that operand in a local first");
  }

  /// What is converted for the operator of a fold in steps ends as soon as that returns.
  void RefuseSince(unsigned first) {
    llvm::erase_if(pending_, [&](const Unplanned& each) {
      if (each.number >= first) RefuseEarlyEnd(each);
      return each.number >= first;
    });
  }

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
    const unsigned firstInside = made_;
    const auto* choice = dyn_cast<ConditionalOperator>(&expression);
    std::vector<Unplanned> otherBranch;
    const bool isStepped = instance_.IsSteppedOperator(expression);
    if (isStepped) instance_.analysis.FindTemporariesBehind(expression, instance_.function, pointedInto_);
    for (const Expr* operand : OperandsOf(expression)) {
      const unsigned firstInOperand = made_;
      if (instance_.held.Has(*operand) && AsTemporary(operand) == nullptr)
        instance_.analysis.FindTemporariesBehind(*operand, instance_.function, pointedInto_);
      const auto* defaulted = dyn_cast<CXXDefaultArgExpr>(operand);
      defaulted != nullptr ? WalkDefault(*defaulted, instance_.folds.SpanOf(expression)) : Walk(*operand);
      if (operand == DiscardedBy(expression)) NoteDiscarded(*operand);
      // What one branch makes never meets a suspension in the other.
      while (choice != nullptr && operand == choice->getTrueExpr() && !pending_.empty() &&
             pending_.back().number >= firstInOperand) {
        otherBranch.push_back(pending_.back());
        pending_.pop_back();
      }
    }
    pending_.insert(pending_.end(), otherBranch.rbegin(), otherBranch.rend());
    if (isStepped) RefuseSince(firstInside);
    NoteWork(expression);
    const auto* temporary = dyn_cast<MaterializeTemporaryExpr>(&expression);
    if (temporary != nullptr && !IsExtended(expression) &&
        (instance_.escapes.MustKeep(*temporary) || pointedInto_.contains(temporary)) &&
        !instance_.HasRoom(*temporary)) {
      pending_.push_back({temporary, temporary->getBeginLoc(), instance_.folds.SpanOf(expression), made_++});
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

  void NoteDiscarded(const Expr& value) {
    const Expr& inner = *value.IgnoreImplicit()->IgnoreParens();
    if (!LeavesTemporary(inner) || instance_.HasRoom(inner)) return;
    if (const auto* comma = dyn_cast<BinaryOperator>(&inner)) return NoteDiscarded(*comma->getRHS());
    pending_.push_back({&inner, inner.getBeginLoc(), instance_.folds.SpanOf(inner), made_++});
  }

  /// Widens what runs after each pending temporary, unless `part` only names or wraps its operand.
  void NoteWork(const Expr& part) {
    const auto* cast = dyn_cast<CastExpr>(&part);
    const auto* binary = dyn_cast<BinaryOperator>(&part);
    const TokenRange span = instance_.folds.SpanOf(part);
    if (isInDefault_ || span.Empty() || (binary != nullptr && binary->isCommaOp()) ||
        (cast != nullptr && cast->getCastKind() != CK_LValueToRValue) ||
        isa<ParenExpr, MemberExpr, FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr>(part)) {
      return;
    }
    for (Unplanned& each : pending_) {
      const TokenRange known = each.laterWork.value_or(span);
      each.laterWork = TokenRange{std::min(known.first, span.first), std::max(known.last, span.last)};
    }
  }

  /// Whether a step makes it, and so destroys it, while some of its expression is still to run.
  bool EndsWithEarlierStep(const Unplanned& unplanned) const {
    const TokenRange span = unplanned.span;
    if (span.Empty() || !unplanned.laterWork) return false;
    const TokenRange later = *unplanned.laterWork;
    const auto isEarlier = [&](TokenRange step) {
      return step.Contains(span.first) && step.Contains(span.last) &&
             !(step.Contains(later.first) && step.Contains(later.last));
    };
    // The conversion of a settled operand is left to what remains.
    const bool isOfSettled = !unplanned.isDefault && instance_.settled.Has(*unplanned.temporary);
    return llvm::any_of(instance_.plan.convertedOperands, isEarlier) ||
           llvm::any_of(instance_.plan.settledOperands, [&](TokenRange step) {
             return isEarlier(step) && (!isOfSettled || step.first < span.first || step.last > span.last);
           });
  }

  /// Whether the plan makes it only after `suspension`, so that it needs no room. That nothing could tell
  /// when it is made is for the check of order to say.
  bool IsMadeAfterwards(const Unplanned& unplanned, const Expr& suspension) const {
    const Expr& temporary = *unplanned.temporary;
    return !unplanned.isDefault && instance_.IsConverted(temporary) &&
           !DestructionIsObservable(temporary.getType()) &&
           !instance_.IsInsideEarlierStep(temporary, suspension);
  }

  void WalkDefault(const CXXDefaultArgExpr& argument, TokenRange call) {
    const auto isThis = [&](const KeptDefault& kept) {
      return kept.call.last == call.last &&
             kept.parameter->getFunctionScopeIndex() == argument.getParam()->getFunctionScopeIndex();
    };
    if (llvm::any_of(instance_.plan.keptDefaults, isThis)) return;
    const std::size_t known = pending_.size();
    const llvm::SaveAndRestore inDefault(isInDefault_, true);
    Walk(*argument.getExpr());
    for (Unplanned& each : llvm::drop_begin(pending_, known)) {
      each.location = argument.getUsedLocation();
      each.span = call;
      each.isDefault = true;
    }
  }

  const Instance& instance_;
  TemporarySet pointedInto_;
  std::vector<Unplanned> pending_;  // Those of this expression, so far.
  unsigned made_ = 0;
  bool isInDefault_ = false;  // Its text is elsewhere, and its call follows anyway.
};

}  // namespace

void CheckInstantiatedTemporaries(const Instance& instance) {
  TemporaryCheck check(instance);
  for (const Expr* expression : instance.index.suspendingExpressions) check.Check(*expression);
}

}  // namespace mn::tool
