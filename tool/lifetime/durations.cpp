#include "lifetime/durations.hpp"

#include "analysis/functions.hpp"
#include "analysis/types.hpp"
#include "lifetime/call_graph.hpp"

namespace mn::tool {
using namespace clang;

namespace {

/// The scheduler's default maximumDeltaTime.
constexpr double kLongestFrame = 1.0 / 3;

bool IsEndlessLoop(const Stmt& statement, const ASTContext& context) {
  const auto* counted = dyn_cast<ForStmt>(&statement);
  const auto* plain = dyn_cast<WhileStmt>(&statement);
  if ((counted == nullptr && plain == nullptr) || HoldsAny<BreakStmt>(&statement)) return false;
  const Expr* condition = counted != nullptr ? counted->getCond() : plain->getCond();
  bool isTrue = false;
  return condition == nullptr ||
         (!condition->isValueDependent() && condition->EvaluateAsBooleanCondition(isTrue, context) && isTrue);
}

}  // namespace

std::optional<Duration> DurationOf(const Expr& wait, const ASTContext& context) {
  const Expr* written = AsWritten(&wait)->IgnoreParenCasts()->IgnoreImplicit();
  if (written->getType()->isNullPtrType()) return Duration{1, 0};
  const auto* made = dyn_cast<CXXConstructExpr>(written);
  Expr::EvalResult amount;
  if (made == nullptr || made->getNumArgs() != 1 || made->isValueDependent() ||
      !made->getArg(0)->getType()->isArithmeticType() ||
      !made->getArg(0)->EvaluateAsRValue(amount, context)) {
    return std::nullopt;
  }
  if (IsLibraryClass(made->getType(), "WaitForFrames") && amount.Val.isInt())
    return Duration{std::clamp(amount.Val.getInt().signedRoundToDouble(), 0.0, Duration::kEndless), 0};
  if (IsLibraryClass(made->getType(), "WaitForSeconds") && amount.Val.isFloat() &&
      !amount.Val.getFloat().isNaN())
    return Duration{0, std::clamp(amount.Val.getFloat().convertToDouble(), 0.0, Duration::kEndless)};
  return std::nullopt;
}

Duration LeastDurationOf(const FunctionDecl& generator) {
  const ASTContext& context = generator.getASTContext();
  Duration least;
  for (const Stmt* statement : EvaluatedPartsOf(*CoroutineBodyOf(generator))) {
    if (HoldsAny<CoreturnStmt, GotoStmt, CXXThrowExpr>(statement)) break;
    if (IsEndlessLoop(*statement, context)) return {Duration::kEndless, Duration::kEndless};
    const auto* value = dyn_cast<Expr>(statement);
    if (value == nullptr || !IsSuspension(value->IgnoreImplicit())) continue;
    const Duration wait = DurationOf(*OperandOf(*value->IgnoreImplicit()), context).value_or(Duration());
    least.frames += wait.frames;
    least.seconds += wait.seconds;
  }
  return least;
}

bool Outlasts(Duration child, Duration parent) {
  if (child.seconds >= Duration::kEndless || child.seconds > parent.seconds + parent.frames * kLongestFrame)
    return true;
  // In the frame in which both are due, the starter resumes first.
  return parent.seconds == 0 && std::max(child.frames, 1.0) >= parent.frames;
}

}  // namespace mn::tool
