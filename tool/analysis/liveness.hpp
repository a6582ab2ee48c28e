// Whether a local's value is needed after a suspension. It works on positions in the text, so it gives the
// same answer for a template as for any of its instantiations.
//
// It is needed, unless for each read one of these holds:
//
//   straight line     No suspension, loop that suspends or label lies between the declaration and the read.
//   assigned again    The same, from a statement `name = value;` in a block round the read.
#pragma once

#include "analysis/body_index.hpp"
#include "llvm/ADT/DenseMap.h"

namespace mn::tool {

class Liveness {
 public:
  Liveness(const TokenStream& tokens, const BodyIndex& index);

  /// Whether `name`, which gets its first value at token `declared` and is in scope up to `scopeEnd`, may
  /// be read after a suspension before it is assigned again.
  bool CrossesSuspension(const clang::ValueDecl& name, TokenIndex declared, TokenIndex scopeEnd) const;

 private:
  /// Where a read counts as happening: at the end of a full-expression that suspends before it is done.
  TokenIndex TimeOfRead(TokenIndex token) const;
  /// The last token from which the code can run on to `read` without a jump.
  TokenIndex LastThatLeadsTo(TokenIndex read) const;
  bool MaySuspendBetween(TokenIndex written, TokenIndex read, TokenIndex scopeEnd) const;

  struct SuspendingExpression {
    TokenRange tokens;
    bool suspendsLast = false;  ///< It is `co_yield operand`, and the operand does not suspend.
  };

  const BodyIndex& index_;
  llvm::DenseMap<const clang::Decl*, std::vector<TokenIndex>> uses_;
  llvm::DenseMap<const clang::Decl*, std::vector<const Assignment*>> assignments_;
  std::vector<SuspendingExpression> expressions_;
  /// The loops that suspend, and whatever else a resume may lead back into, by first token.
  std::vector<TokenRange> loops_;
  std::vector<TokenRange> outermostLoops_;
};

}  // namespace mn::tool
