// Which operator a template's text suggests, where only an instantiation will choose one. Each answer is a
// guess that the check of every instantiation backs.
#pragma once

#include "analysis/expressions.hpp"

namespace mn::tool {

/// Whether the unresolved `&&` or `||` in `operation` is likely to be overloaded.
bool IsLikelyOverloaded(const clang::Expr& operation, const Sequence& sequence);

/// The number that the class `operand` of the unresolved `operation` is likely to be converted to, for a
/// built-in operator; null if none.
clang::QualType ConversionForOperator(const clang::Expr& operand, const clang::Expr& operation);

/// Whether the operator of `fold` may run code or make objects, so that it must be applied element by
/// element. Unless the fold `suspends` itself, a suspension follows it.
bool MustFoldInSteps(const clang::CXXFoldExpr& fold, bool suspends);

}  // namespace mn::tool
