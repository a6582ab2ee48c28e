// An instantiated fold is a nest of operators that all stand at its ellipsis. Clang 19 drops its parentheses,
// so its tokens, and those of what begins or ends with it, are not those that the template shows.
#pragma once

#include "analysis/body_index.hpp"

namespace mn::tool {

class InstantiatedFolds {
 public:
  InstantiatedFolds(const BodyIndex& pattern, const BodyIndex& instantiation, const TokenStream& tokens);

  /// The ellipsis of the fold, where `expression` is one of its operators or a conversion of that.
  std::optional<TokenIndex> EllipsisOf(const clang::Expr& expression) const;
  /// Whether the next operator of its fold takes `expression`.
  bool IsPartial(const clang::Expr& expression) const;
  /// The tokens of `expression` as the template has them; empty where they are not the user's. Each operator
  /// of a fold spans all of that.
  TokenRange SpanOf(const clang::Expr& expression) const;

 private:
  const TokenStream& tokens_;
  /// Each fold of the template, by its ellipsis and by the first and the last tokens of its operands.
  llvm::DenseMap<TokenIndex, TokenRange> foldAt_;
  llvm::DenseSet<const clang::Expr*> partials_;
};

}  // namespace mn::tool
