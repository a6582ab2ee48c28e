// The edits to `this`, and to the lambdas that capture it or a local.
//
//     [this] { return angle; }      [self] { return self->angle; }
#pragma once

#include "plan/passes/planning.hpp"

namespace mn::tool {

class CapturePlanner {
 public:
  explicit CapturePlanner(Planning& planning)
      : planning_(planning), plan_(planning.plan), tokens_(planning.tokens), index_(planning.index) {}

  void PlanThis();
  /// Comes after PlanThis, and after every other edit that may lie inside a lambda.
  void PlanLambdas();

 private:
  std::vector<TokenRange> RangesOfConstants() const;
  /// The capture that takes the place of `*this` in `lambda`.
  const std::string& CopyName(const clang::LambdaExpr* lambda);
  /// The written captures, split at the commas between them.
  std::vector<TokenRange> SplitCaptures(const clang::LambdaExpr& lambda, TokenRange brackets) const;
  bool NamesConstant(TokenRange capture) const;
  /// A save reads a closure by its layout, which compilers agree on only for captures that are written out.
  void WriteOutCaptures(const clang::LambdaExpr& lambda, TokenRange brackets, bool usesThis);
  /// `this` is now a pointer called `self`, to be captured by copy, and a constant is now static.
  void PlanCaptures(const LambdaUse& use);
  /// A closure whose type the class must name is made by a factory in front of the class.
  void PlanClosures();

  Planning& planning_;
  Plan& plan_;
  const TokenStream& tokens_;
  const BodyIndex& index_;
  std::vector<TokenIndex> thisTokens_;
  llvm::DenseMap<const clang::LambdaExpr*, std::string> copyNames_;
};

}  // namespace mn::tool
