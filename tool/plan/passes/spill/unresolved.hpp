// What a template's text shows of the calls and braces that wait for an instantiation. Each answer is a guess
// that the check of every instantiation backs.
#pragma once

#include "analysis/expressions.hpp"

namespace mn::tool {

bool IsInfix(const clang::Expr& expression);

/// Whether `expression` could turn out to be a temporary.
bool IsComputed(const clang::Expr& expression);

/// Whether the text hints that `expression` makes an object of a class.
bool LooksLikeClass(const clang::Expr& expression);

bool IsSurelyNoClass(const clang::Expr& expression);

/// The type of the parameter that `argument` of `parent` goes to; null if the text does not say.
clang::QualType ParameterFor(const clang::Expr& argument, const clang::Expr& parent);

/// Whether `argument` is copied, whichever function `call` turns out to call.
bool IsPassedByValue(const clang::Expr& argument, const clang::Expr& call);

/// Whether a function that the unresolved `call` may call has a default argument that is not timeless.
bool MayHaveTimedDefault(const clang::Expr& call);

/// The parameters that the unresolved `call` leaves to their defaults, where the text shows one plain
/// function.
llvm::ArrayRef<clang::ParmVarDecl*> LikelyDefaultsOf(const clang::Expr& call);

/// Whether `call` may return a reference to `argument`, as `std::max(x, 0)` may.
bool MayBeHandedBack(const clang::Expr& argument, const clang::Expr& call);

/// Whether the reference `parameter` could be bound to a temporary that a constructor makes of its argument.
bool MayBindConversion(clang::QualType parameter);

/// Whether the operands of `comma` must be kept as for any other operator, which suits the built-in one too.
bool MayBeOverloadedComma(const clang::Expr& comma, const Sequence& sequence);

bool HasConversions(clang::QualType type);

// These two give the type that an operand initialises, or null if the text does not say.
clang::QualType TargetOfOperand(const clang::Expr& operand, const clang::Expr& parent);
clang::QualType TargetInList(const clang::Expr& element, const clang::InitListExpr& list,
                             clang::QualType whole);

/// Whether braces that initialise a `target` may leave out a member whose initialiser runs code.
bool MayLeaveOutWork(const clang::InitListExpr& list, clang::QualType target);

/// Whether initialising a `target` from `operand` is likely to call a constructor or a conversion.
bool ConvertsByCode(const clang::Expr& operand, clang::QualType target);

/// Whether the scalars in braces that initialise a `target` are likely to be copied, and not referred to.
bool CopiesElements(clang::QualType target);

/// Where `operand` is braces that give a `target` an initializer_list, the element of its array; else null.
clang::QualType ElementOfArrayBehind(const clang::Expr& operand, clang::QualType target);

/// Whether the elements of a pack expansion are simple enough to be kept one by one.
bool IsPlainPattern(const clang::Expr& pattern);

/// Whether the elements of `expansion` are computed, and a loop can evaluate them one by one.
bool HasComputedElements(const clang::PackExpansionExpr& expansion);

}  // namespace mn::tool
