// What the checks of one instantiation share. A template is planned from its text alone, and an instantiation
// may hold temporaries and conversions that the text does not show, so each is compared with the plan.
#pragma once

#include "analysis/escape.hpp"
#include "check/diagnostics.hpp"
#include "check_plan/folds.hpp"
#include "plan/plan.hpp"

namespace clang {
class Sema;
}

namespace mn::tool {

struct Instance;

/// Runs of tokens that the plan names. It may have taken their brackets along, or left them out.
class PlannedRanges {
 public:
  enum class Brackets { Parentheses, BracesToo };

  PlannedRanges(const Instance& instance, llvm::ArrayRef<TokenRange> ranges,
                Brackets brackets = Brackets::Parentheses);

  bool Has(TokenRange range) const { return !range.Empty() && keys_.contains(KeyOf(range)); }
  bool Has(const clang::Expr& expression) const;
  bool IsAt(const clang::Expr& expression, TokenRange range) const;
  bool AreAlike(const clang::Expr& first, const clang::Expr& second) const;

 private:
  /// Empty where the expression is not the user's, or is only a part of a fold.
  TokenRange TokensOf(const clang::Expr& expression) const;
  std::pair<TokenIndex, TokenIndex> KeyOf(TokenRange range) const;

  const TokenStream& tokens_;
  const InstantiatedFolds& folds_;
  Brackets brackets_;
  llvm::DenseSet<std::pair<TokenIndex, TokenIndex>> keys_;
};

std::vector<TokenRange> RangesOf(llvm::ArrayRef<AssumedTarget> targets);

struct Instance {
  const Plan& plan;
  const BodyIndex& pattern;
  const clang::FunctionDecl& function;
  const BodyIndex& index;
  const TokenStream& tokens;
  EscapeAnalysis& analysis;
  const Escapes& escapes;
  clang::Sema& sema;
  Diagnostics& diagnostics;
  InstantiatedFolds folds{pattern, index, tokens};
  PlannedRanges held{*this, plan.heldTemporaries};
  PlannedRanges converted{*this, RangesOf(plan.convertedTemporaries)};
  PlannedRanges settled{*this, plan.settledOperands};

  /// Whether `expression` is an operator of a fold that is applied in steps, and not a conversion of one.
  bool IsSteppedOperator(const clang::Expr& expression) const;
  /// Whether the plan keeps the value of `expression` as it is written.
  bool IsHeld(const clang::Expr& expression) const;
  /// Whether a step evaluates `operation` before `barrier`. If not, it is left to what remains afterwards.
  bool IsInsideEarlierStep(const clang::Expr& operation, const clang::Expr& barrier) const;
  /// Whether the plan keeps `temporary` to the end of its expression.
  bool HasRoom(const clang::Expr& temporary) const;
  /// Whether it is not the very object that its text makes.
  bool IsConverted(const clang::Expr& temporary) const;
  std::string Describe(const clang::Expr& temporary) const;
  void Refuse(clang::SourceLocation location, llvm::StringRef cause, llvm::StringRef remedy) const;
};

/// Refuses unwritten work that the plan would do after a suspension or a kept temporary, in any generator.
void CheckUnwrittenWork(const Plan& plan, const BodyIndex& index, const TokenStream& tokens,
                        Diagnostics& diagnostics);

/// Refuses an instantiation that needs something for which the template's text gave no room.
void CheckInstantiation(const Plan& plan, const BodyIndex& pattern, const clang::FunctionDecl& instantiation,
                        const TokenStream& tokens, EscapeAnalysis& escapes, clang::Sema& sema,
                        Diagnostics& diagnostics);

/// Refuses a temporary that must outlive a suspension or a step, and has no room.
void CheckInstantiatedTemporaries(const Instance& instance);

/// Refuses a read, a conversion or an operator that the plan puts on the wrong side of a suspension.
void CheckInstantiatedOrder(const Instance& instance);

/// Refuses an overload or a conversion that is not the one that the plan was made for.
void CheckInstantiatedChoices(const Instance& instance);

/// Refuses a variable or a range-for that keeps alive what the plan does not.
void CheckInstantiatedLocals(const Instance& instance);

}  // namespace mn::tool
