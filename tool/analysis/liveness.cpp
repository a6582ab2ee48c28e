#include "analysis/liveness.hpp"

#include "analysis/expressions.hpp"

namespace mn::tool {
using namespace clang;

Liveness::Liveness(const TokenStream& tokens, const BodyIndex& index) : index_(index) {
  for (const NameUse& use : index.names) {
    if (!use.unevaluated) uses_[use.declaration].push_back(use.token);
  }
  for (const Assignment& assignment : index.assignments)
    assignments_[assignment.variable].push_back(&assignment);
  for (auto& [variable, assignments] : assignments_) {
    llvm::sort(assignments,
               [](const auto* a, const auto* b) { return a->statement.first < b->statement.first; });
  }
  for (const Expr* expression : index.suspendingExpressions) {
    const TokenRange range = tokens.RangeOf(expression->getSourceRange());
    const Expr* written = AsWritten(expression);
    // An awaited variable is named again after the resume, to fetch its result.
    const bool isLast = IsSuspension(written) && !index.Suspends({range.first + 1, range.last}) &&
                        (isa<CoyieldExpr>(written) || !IsStableName(OperandOf(*written)));
    expressions_.push_back({range, isLast});
  }
  // An expression inside a statement-expression adds nothing to the one round it.
  llvm::sort(expressions_, [](const auto& a, const auto& b) { return a.tokens.first < b.tokens.first; });
  TokenIndex covered = 0;
  llvm::erase_if(expressions_, [&](const SuspendingExpression& expression) {
    if (expression.tokens.last <= covered) return true;
    covered = expression.tokens.last;
    return false;
  });
  llvm::copy_if(index.loops, std::back_inserter(loops_),
                [&](TokenRange loop) { return index.Suspends(loop); });
  // A resume enters an `if constexpr` at its top, so compilers see a way into the first branch too, and warn.
  for (const auto& [first, second] : index.constantBranches) {
    if (index.Suspends(second)) loops_.push_back(first);
  }
  llvm::sort(loops_, [](TokenRange a, TokenRange b) { return a.first < b.first; });

  std::vector<TokenRange> all = index.loops;
  llvm::sort(all, [](TokenRange a, TokenRange b) { return a.first < b.first; });
  for (const TokenRange loop : all) {
    if (outermostLoops_.empty() || outermostLoops_.back().last < loop.first) outermostLoops_.push_back(loop);
  }
}

TokenIndex Liveness::LastThatLeadsTo(TokenIndex read) const {
  const auto loop = llvm::partition_point(outermostLoops_, [&](TokenRange each) { return each.last < read; });
  return loop != outermostLoops_.end() && loop->Contains(read) ? loop->last : read;
}

TokenIndex Liveness::TimeOfRead(TokenIndex token) const {
  const auto found =
      llvm::partition_point(expressions_, [&](const auto& each) { return each.tokens.last < token; });
  if (found == expressions_.end() || !found->tokens.Contains(token)) return token;
  return found->suspendsLast ? found->tokens.first - 1 : found->tokens.last;
}

bool Liveness::MaySuspendBetween(TokenIndex written, TokenIndex read, TokenIndex scopeEnd) const {
  if (index_.Suspends({written + 1, TimeOfRead(read)})) return true;
  auto loop = llvm::partition_point(loops_, [&](TokenRange each) { return each.first <= written; });
  // No suspension lies before the read, so any suspending loop that starts before it also holds it.
  if (loop != loops_.end() && loop->first <= read) return true;
  auto label =
      llvm::partition_point(index_.labels, [&](const JumpLabel& each) { return each.token <= written; });
  const TokenIndex last = std::min(LastThatLeadsTo(read), scopeEnd);
  for (; label != index_.labels.end() && label->token < last; ++label) {
    if (label->source < written) return true;
  }
  return false;
}

bool Liveness::CrossesSuspension(const ValueDecl& name, TokenIndex declared, TokenIndex scopeEnd) const {
  const auto uses = uses_.find(&name);
  if (uses == uses_.end() || !index_.Suspends({declared + 1, scopeEnd})) return false;

  // Writing to a reference is a use of the reference.
  const auto known = name.getType()->isReferenceType() || isa<BindingDecl>(name) ? assignments_.end()
                                                                                 : assignments_.find(&name);
  llvm::ArrayRef<const Assignment*> pending;
  if (known != assignments_.end()) pending = known->second;

  std::vector<const Assignment*> passed;
  for (const TokenIndex use : uses->second) {
    for (; !pending.empty() && pending.front()->statement.last < use; pending = pending.drop_front()) {
      passed.push_back(pending.front());
    }
    if (!pending.empty() && pending.front()->statement.first == use) continue;
    while (!passed.empty() && passed.back()->blockEnd < use) passed.pop_back();
    if (MaySuspendBetween(passed.empty() ? declared : passed.back()->statement.last, use, scopeEnd))
      return true;
  }
  return false;
}

}  // namespace mn::tool
