// The names and texts that a save holds. None may depend on the compiler, the standard library or the
// platform.
#pragma once

#include <string>

#include "clang/AST/Decl.h"
#include "source/token_stream.hpp"

namespace mn::tool {

enum class Numbers {
  Alike,      ///< Every integer is `int`, since a number's type may change.
  AsWritten,  ///< `size_t` and `int64_t` stay what they are.
  ByWidth,
};

std::string StoredNameOf(clang::QualType type, const clang::ASTContext& context,
                         Numbers numbers = Numbers::Alike);
/// Qualified, with no inline or unnamed namespace, and no function.
std::string StoredNameOf(const clang::NamedDecl& declaration);
/// As in "(Village&, int) const".
std::string StoredParametersOf(const clang::FunctionDecl& function);

enum class Literals { Kept, Masked };

/// Macros stay as they are written, unless they hold one of `suspensions`.
std::string StoredTextOf(const TokenStream& tokens, TokenRange range,
                         const std::vector<TokenIndex>& suspensions, Literals literals);

/// The start of a long text, and a hash of all of it.
std::string Shortened(std::string text, std::size_t limit);

}  // namespace mn::tool
