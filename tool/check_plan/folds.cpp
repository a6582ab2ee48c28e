#include "check_plan/folds.hpp"

#include "analysis/expressions.hpp"

namespace mn::tool {
using namespace clang;

InstantiatedFolds::InstantiatedFolds(const BodyIndex& index, const TokenStream& tokens) : tokens_(tokens) {
  ForEachEvaluatedIn(index.body, [this](const Expr& part) {
    const std::optional<TokenIndex> ellipsis = AsWritten(&part) == &part ? EllipsisOf(part) : std::nullopt;
    if (!ellipsis) return;
    for (const Expr* operand : OperandsOf(part)) {
      if (EllipsisOf(*operand) == ellipsis) partials_.insert(AsWritten(operand));
    }
  });
}

std::optional<TokenIndex> InstantiatedFolds::EllipsisOf(const Expr& expression) const {
  const Expr* written = AsWritten(&expression);
  if (!isa<BinaryOperator, CXXOperatorCallExpr, CXXRewrittenBinaryOperator>(written)) return std::nullopt;
  const std::optional<TokenIndex> token = tokens_.Find(written->getExprLoc());
  return token && tokens_.Is(*token, tok::ellipsis) ? token : std::nullopt;
}

bool InstantiatedFolds::IsPartial(const Expr& expression) const {
  return partials_.contains(AsWritten(&expression));
}

TokenRange InstantiatedFolds::RangeAround(TokenIndex ellipsis) const {
  TokenIndex opener = ellipsis;
  while (!tokens_.Is(opener, tok::l_paren) || tokens_.CloserOf(opener) < ellipsis) opener--;
  return {opener, tokens_.CloserOf(opener)};
}

}  // namespace mn::tool
