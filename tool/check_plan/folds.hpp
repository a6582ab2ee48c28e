// An instantiated fold is a nest of operators that all stand at its ellipsis, and have its operands' tokens.
#pragma once

#include "analysis/body_index.hpp"

namespace mn::tool {

class InstantiatedFolds {
 public:
  InstantiatedFolds(const BodyIndex& index, const TokenStream& tokens);

  /// The ellipsis of the fold, where `expression` is one of its operators or a conversion of that.
  std::optional<TokenIndex> EllipsisOf(const clang::Expr& expression) const;
  /// Whether the next operator of its fold takes `expression`.
  bool IsPartial(const clang::Expr& expression) const;
  /// The fold round `ellipsis`, with its parentheses.
  TokenRange RangeAround(TokenIndex ellipsis) const;

 private:
  const TokenStream& tokens_;
  llvm::DenseSet<const clang::Expr*> partials_;
};

}  // namespace mn::tool
