#include "check_plan/instance.hpp"

#include "analysis/expressions.hpp"
#include "check/checks.hpp"
#include "clang/AST/ASTContext.h"

namespace mn::tool {
using namespace clang;

namespace {

void CheckInstantiatedMembers(const Instance& instance) {
  const std::vector<ThisUse>& planned = instance.pattern.thisUses;
  for (const ThisUse& use : instance.index.thisUses) {
    const auto same =
        llvm::partition_point(planned, [&](const ThisUse& each) { return each.token < use.token; });
    if (same != planned.end() && same->token == use.token) continue;
    instance.Refuse(instance.tokens[use.token].location, "this names a member of the object",
                    "write 'this->' in front of it");
  }
}

}  // namespace

PlannedRanges::PlannedRanges(const Instance& instance, llvm::ArrayRef<TokenRange> ranges, Brackets brackets)
    : tokens_(instance.tokens), folds_(instance.folds), brackets_(brackets) {
  for (const TokenRange range : ranges) keys_.insert(KeyOf(range));
}

TokenRange PlannedRanges::TokensOf(const Expr& expression) const {
  // The plan leaves the arrow of an `operator->` with the member access.
  if (const CXXOperatorCallExpr* arrow = AsArrowCall(&expression)) return TokensOf(*arrow->getArg(0));
  return folds_.IsPartial(expression) ? TokenRange() : folds_.SpanOf(expression);
}

bool PlannedRanges::Has(const Expr& expression) const { return !keys_.empty() && Has(TokensOf(expression)); }

bool PlannedRanges::IsAt(const Expr& expression, TokenRange range) const {
  return KeyOf(TokensOf(expression)) == KeyOf(range);
}

std::vector<TokenRange> RangesOf(llvm::ArrayRef<AssumedTarget> targets) {
  std::vector<TokenRange> ranges;
  ranges.reserve(targets.size());
  for (const AssumedTarget& target : targets) ranges.push_back(target.operand);
  return ranges;
}

bool PlannedRanges::AreAlike(const Expr& first, const Expr& second) const {
  return KeyOf(TokensOf(first)) == KeyOf(TokensOf(second));
}

std::pair<TokenIndex, TokenIndex> PlannedRanges::KeyOf(TokenRange range) const {
  const auto opens = [this](TokenIndex token) {
    return tokens_.Is(token, tok::l_paren) ||
           (brackets_ == Brackets::BracesToo && tokens_.Is(token, tok::l_brace));
  };
  while (opens(range.first) && tokens_.CloserOf(range.first) == range.last)
    range = {range.first + 1, range.last - 1};
  return {range.first, range.last};
}

bool Instance::IsSteppedOperator(const Expr& expression) const {
  return AsWritten(&expression) == &expression &&
         llvm::is_contained(plan.steppedFolds, folds.EllipsisOf(expression));
}

bool Instance::IsHeld(const Expr& expression) const {
  return held.Has(expression) || (folds.IsPartial(expression) && IsSteppedOperator(*AsWritten(&expression)));
}

bool Instance::IsInsideEarlierStep(const Expr& operation, const Expr& barrier) const {
  const TokenIndex part = tokens.Find(operation.getExprLoc()).value_or(0);
  const TokenIndex later = tokens.Find(barrier.getExprLoc()).value_or(0);
  const auto covers = [&](TokenRange step) { return step.Contains(part) && !step.Contains(later); };
  return llvm::any_of(plan.convertedOperands, covers) ||
         (!settled.Has(operation) && llvm::any_of(plan.settledOperands, covers));
}

bool Instance::HasRoom(const Expr& temporary) const {
  const auto fits = [&](const AssumedTarget& room) {
    return (room.type.isNull() || room.type->isDependentType() ||
            function.getASTContext().hasSameUnqualifiedType(room.type, temporary.getType())) &&
           converted.IsAt(temporary, room.operand);
  };
  return (!IsConverted(temporary) && IsHeld(temporary)) ||
         (converted.Has(temporary) && llvm::any_of(plan.convertedTemporaries, fits));
}

bool Instance::IsConverted(const Expr& temporary) const {
  const Expr* written = AsWritten(&temporary);
  return !written->isPRValue() ||
         !function.getASTContext().hasSameUnqualifiedType(written->getType(), temporary.getType());
}

std::string Instance::Describe(const Expr& temporary) const {
  return "a temporary '" + temporary.getType().getAsString(function.getASTContext().getPrintingPolicy()) +
         "'";
}

void Instance::Refuse(SourceLocation location, llvm::StringRef cause, llvm::StringRef remedy) const {
  diagnostics.Error(location, "in this instantiation %0, which the template's text does not show; %1")
      << cause << remedy;
  if (function.getPointOfInstantiation().isValid())
    diagnostics.Note(function.getPointOfInstantiation(), "%q0 is instantiated here") << &function;
}

void CheckUnwrittenWork(const Plan& plan, const BodyIndex& index, const TokenStream& tokens,
                        Diagnostics& diagnostics) {
  EarlyWork early{RangesOf(plan.convertedTemporaries), plan.wholeLists};
  llvm::append_range(early.steps,
                     llvm::concat<const TokenRange>(plan.heldTemporaries, plan.extendedTemporaries));
  for (const KeptDefault& kept : plan.keptDefaults) early.steps.push_back(kept.call);
  for (const TokenIndex suspension : index.suspensions) early.steps.push_back({suspension, suspension});
  CheckOmittedMembers(index.body, early, tokens, diagnostics);
}

void CheckInstantiation(const Plan& plan, const BodyIndex& pattern, const FunctionDecl& instantiation,
                        const TokenStream& tokens, EscapeAnalysis& escapes, Sema& sema,
                        Diagnostics& diagnostics) {
  const BodyIndex index = IndexBody(tokens, instantiation);
  if (index.hasErrors || index.tooDeep.isValid()) return;
  const Instance instance{
      plan, pattern,    instantiation, index, tokens, escapes, escapes.OfGenerator(instantiation),
      sema, diagnostics};
  const unsigned errors = diagnostics.ErrorCount();
  CheckOrder(index, diagnostics);
  if (diagnostics.ErrorCount() == errors) CheckUnwrittenWork(plan, index, tokens, diagnostics);
  CheckInitialisers(index, tokens, diagnostics);
  CheckInstantiatedTemporaries(instance);
  CheckInstantiatedOrder(instance);
  CheckInstantiatedChoices(instance);
  CheckInstantiatedLocals(instance);
  CheckInstantiatedMembers(instance);
}

}  // namespace mn::tool
