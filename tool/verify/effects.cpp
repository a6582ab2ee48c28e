#include "analysis/expressions.hpp"
#include "clang/AST/ASTContext.h"
#include "verify/verify.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The token that is written where `operation` itself takes effect, if it is one that may have any.
SourceLocation AnchorOf(const Expr& operation) {
  // An implicit call has no token of its own, and the token of an `operator->` stays with the member.
  if (AsWritten(&operation) != &operation || !IsWritten(operation) || AsArrowCall(&operation) != nullptr)
    return {};
  if (const auto* overloaded = dyn_cast<CXXOperatorCallExpr>(&operation))
    return AsSequence(operation) ? SourceLocation() : overloaded->getOperatorLoc();
  if (const auto* call = dyn_cast<CallExpr>(&operation)) return call->getRParenLoc();
  if (const auto* construction = dyn_cast<CXXTemporaryObjectExpr>(&operation))
    return construction->getEndLoc();
  if (const auto* binary = dyn_cast<BinaryOperator>(&operation))
    return binary->isAssignmentOp() ? binary->getOperatorLoc() : SourceLocation();
  if (const auto* unary = dyn_cast<UnaryOperator>(&operation))
    return unary->isIncrementDecrementOp() ? unary->getOperatorLoc() : SourceLocation();
  if (isa<CXXNewExpr>(operation)) return operation.getEndLoc();
  return isa<CXXDeleteExpr, CXXThrowExpr>(operation) ? operation.getBeginLoc() : SourceLocation();
}

class EffectCheck {
 public:
  explicit EffectCheck(Verification& verification) : verification_(verification) {
    unsigned states = 0;
    for (const Event& event : verification.events) {
      if (event.kind == Event::Kind::Suspend) stateOf_[verification.KeywordOf(event.id)] = ++states;
      if (event.kind == Event::Kind::Token)
        written_.try_emplace(event.id, Written{states, states}).first->second.last = states;
    }
  }

  void Check(const Expr& expression) {
    done_.clear();
    reached_ = 0;
    Walk(expression);
  }

 private:
  /// How many suspensions come before a token's first and last copies in the plan's code.
  struct Written {
    unsigned first = 0;
    unsigned last = 0;
  };

  void Walk(const Expr& expression) {
    // A constant may be evaluated whenever it suits.
    const ASTContext& context = verification_.plan.function->getASTContext();
    const SourceLocation location = AnchorOf(expression);
    if (location.isValid() && !expression.isValueDependent() && expression.isEvaluatable(context)) return;
    std::vector<TokenIndex> otherBranch;
    const auto* choice = dyn_cast<ConditionalOperator>(&expression);
    for (const Expr* operand : OperandsOf(expression)) {
      const std::size_t before = done_.size();
      const unsigned reached = reached_;
      Walk(*operand);
      if (choice == nullptr || operand != choice->getTrueExpr()) continue;
      const std::size_t kept = reached == reached_ ? before : 0;
      otherBranch.assign(done_.begin() + static_cast<std::ptrdiff_t>(kept), done_.end());
      done_.resize(kept);
    }
    llvm::append_range(done_, otherBranch);

    if (IsSuspension(&expression))
      return Reach(stateOf_.lookup(verification_.tokens.IndexOf(expression.getBeginLoc())));
    const std::optional<TokenIndex> anchor =
        location.isValid() ? verification_.tokens.Find(location) : std::nullopt;
    if (!anchor || !expression.HasSideEffects(context)) return;
    const auto written = written_.find(*anchor);
    if (written == written_.end()) return verification_.flaws.push_back({*anchor, "this has been left out"});
    if (written->second.first < reached_)
      verification_.flaws.push_back({*anchor, "this has been moved ahead of a suspension"});
    done_.push_back(*anchor);
  }

  void Reach(unsigned state) {
    for (const TokenIndex anchor : std::exchange(done_, {})) {
      if (written_.lookup(anchor).last >= state)
        verification_.flaws.push_back({anchor, "this has been moved behind a suspension"});
    }
    reached_ = state;
  }

  Verification& verification_;
  llvm::DenseMap<TokenIndex, Written> written_;
  llvm::DenseMap<TokenIndex, unsigned> stateOf_;
  /// The effects since the last suspension of the expression at hand, and that one's state.
  std::vector<TokenIndex> done_;
  unsigned reached_ = 0;
};

}  // namespace

void VerifyEffects(Verification& verification) {
  EffectCheck check(verification);
  for (const Expr* expression : verification.index.suspendingExpressions) check.Check(*expression);
}

}  // namespace mn::tool
