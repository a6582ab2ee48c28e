// Splits a variable's declaration into its parts, by token.
#pragma once

#include "source/token_stream.hpp"

namespace clang {
class VarDecl;
}

namespace mn::tool {

enum class InitForm {
  None,    ///< `T x`
  Copy,    ///< `T x = value`
  Parens,  ///< `T x(values)`
  Braces,  ///< `T x{values}` and `T x = {values}`
};

///     const char *a = "x", *const b = a;
///     `--------'           `------'   ^ initialiser
///     specifiers           declarator
struct Declarator {
  TokenRange specifiers;
  TokenRange declarator;
  /// One token, or `[a, b]`. Empty where nothing is named.
  TokenRange name;
  InitForm form = InitForm::None;
  /// With its brackets, but without `=`.
  TokenRange initialiser;

  TokenIndex Last() const { return form == InitForm::None ? declarator.last : initialiser.last; }
};

/// `previous` is the declarator before it in the same declaration, if there is one.
Declarator SplitDeclaration(const TokenStream& tokens, const clang::VarDecl& variable,
                            const Declarator* previous = nullptr);

/// The first token after the attributes that start at `index`.
TokenIndex SkipAttributes(const TokenStream& tokens, TokenIndex index);

}  // namespace mn::tool
