// How variables, temporaries and arguments are initialised, and what else would have the same effect.
#pragma once

#include <optional>
#include <string>

#include "clang/AST/ExprCXX.h"

namespace clang {
class Sema;
}

namespace mn::tool {

/// Whether `expression` is a temporary that lives as long as the variable that it initialises.
bool IsExtended(const clang::Expr& expression);

/// Whether an object of `type` that should be built as an operand of `user` may be built elsewhere and moved.
bool CanBeMovedInto(clang::QualType type, const clang::Expr& user);
/// The same, where C++20 builds it in place.
bool CanBeMovedUnnoticed(clang::QualType type);

/// Whether `T(source)` does what `T x = source;` does. `init` is the latter, as Clang resolved it.
bool DirectInitIsSame(clang::Sema& sema, clang::QualType type, const clang::Expr& init);

/// The text of a default argument, qualified so that it means the same at the call. Nothing if it names
/// something that the caller cannot.
std::optional<std::string> PrintDefaultArgument(const clang::Expr& argument,
                                                const clang::ASTContext& context);

/// Whether each name of a structured binding comes from a `get` that the user wrote, and that so must be
/// called just once.
bool CallsUsersGet(const clang::DecompositionDecl& decomposition);

/// Whether the type comes, in whole or part, from the initialiser.
bool TypeIsDeduced(const clang::VarDecl& variable);

/// Whether it is declared with `auto` or `const auto` and nothing more, so that its type is a decayed one.
bool IsDeclaredPlainAuto(const clang::VarDecl& variable);

}  // namespace mn::tool
