// What a template's text shows of the calls and braces that wait for an instantiation. Each answer is a guess
// that the check of every instantiation backs.
#pragma once

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"

namespace mn::tool {

/// Whether `expression` could turn out to be a temporary.
bool IsComputed(const clang::Expr& expression);

/// Whether the text hints that `expression` makes an object of a class.
bool LooksLikeClass(const clang::Expr& expression);

/// The type of the parameter that `argument` of `parent` goes to; null if the text does not say.
clang::QualType ParameterFor(const clang::Expr& argument, const clang::Expr& parent);

/// Whether `argument` is copied, whichever function `call` turns out to call.
bool IsPassedByValue(const clang::Expr& argument, const clang::Expr& call);

/// Whether a function that the unresolved `call` may call has a default argument that is not timeless.
bool MayHaveTimedDefault(const clang::Expr& call);

/// Adds the scalar temporaries that `expression` may turn out to be a reference to, as `std::max(x, 0)` may.
void FindReferredScalars(const clang::Expr& expression, llvm::DenseSet<const clang::Expr*>& found);

/// The type that the braces `list`, an operand of `parent`, initialise; null if the text does not say.
clang::QualType TargetOfList(const clang::Expr& list, const clang::Expr& parent);

/// Whether the scalars in braces that initialise a `target` are likely to be copied, and not referred to.
bool CopiesElements(clang::QualType target);

/// The array that `operand` makes, if it is braces and `parameter` is a known `std::initializer_list`.
clang::QualType ArrayBehind(const clang::Expr& operand, clang::QualType parameter,
                            const clang::ASTContext& context);

/// Whether the elements of a pack expansion may be temporaries, and are simple enough to be kept one by one.
bool CanHoldEach(const clang::Expr& pattern);

}  // namespace mn::tool
