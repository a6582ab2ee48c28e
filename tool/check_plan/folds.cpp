#include "check_plan/folds.hpp"

#include "analysis/expressions.hpp"

namespace mn::tool {
using namespace clang;

InstantiatedFolds::InstantiatedFolds(const BodyIndex& pattern, const BodyIndex& instantiation,
                                     const TokenStream& tokens)
    : tokens_(tokens) {
  ForEachEvaluatedIn(pattern.body, [this](const Expr& part) {
    const auto* fold = dyn_cast<CXXFoldExpr>(&part);
    const std::optional<TokenIndex> ellipsis = fold ? tokens_.Find(fold->getEllipsisLoc()) : std::nullopt;
    if (!ellipsis) return;
    const TokenRange whole = tokens_.RangeOfExpression(part);
    foldAt_[*ellipsis] = whole;
    for (const Expr* operand : OperandsOf(part)) {
      const TokenRange range = tokens_.RangeOfExpression(*operand);
      foldAt_[range.first] = foldAt_[range.last] = whole;
    }
  });
  if (foldAt_.empty()) return;
  ForEachEvaluatedIn(instantiation.body, [this](const Expr& part) {
    const std::optional<TokenIndex> ellipsis = AsWritten(&part) == &part ? EllipsisOf(part) : std::nullopt;
    if (!ellipsis) return;
    for (const Expr* operand : OperandsOf(part)) {
      if (EllipsisOf(*operand) == ellipsis) partials_.insert(AsWritten(operand));
    }
  });
}

std::optional<TokenIndex> InstantiatedFolds::EllipsisOf(const Expr& expression) const {
  if (foldAt_.empty()) return std::nullopt;
  const Expr* written = AsWritten(&expression);
  if (!isa<BinaryOperator, CXXOperatorCallExpr, CXXRewrittenBinaryOperator>(written)) return std::nullopt;
  const std::optional<TokenIndex> token = tokens_.Find(written->getExprLoc());
  return token && tokens_.Is(*token, tok::ellipsis) && foldAt_.contains(*token) ? token : std::nullopt;
}

bool InstantiatedFolds::IsPartial(const Expr& expression) const {
  return !partials_.empty() && partials_.contains(AsWritten(&expression));
}

TokenRange InstantiatedFolds::SpanOf(const Expr& expression) const {
  if (const std::optional<TokenIndex> ellipsis = EllipsisOf(expression)) return foldAt_.at(*ellipsis);
  if (!tokens_.Find(expression.getBeginLoc()) || !tokens_.Find(expression.getEndLoc())) return {};
  TokenRange range = tokens_.RangeOfExpression(expression);
  for (auto fold = foldAt_.find(range.first); fold != foldAt_.end() && fold->second.last <= range.last;
       fold = foldAt_.find(range.first))
    range.first = fold->second.first;
  for (auto fold = foldAt_.find(range.last); fold != foldAt_.end() && fold->second.first >= range.first;
       fold = foldAt_.find(range.last))
    range.last = fold->second.last;
  return range;
}

}  // namespace mn::tool
