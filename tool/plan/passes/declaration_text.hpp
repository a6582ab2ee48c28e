// Writes a variable's declaration, or its type, again from the user's own tokens.
#pragma once

#include "plan/passes/planning.hpp"
#include "plan/passes/type_printer.hpp"

namespace mn::tool {

/// `variable` as a declaration of its own, without the semicolon, as the rewrites so far leave it.
Code DeclarationOf(const Planning& planning, const clang::VarDecl& variable);

/// The same without attributes, storage class or initialiser, and declaring `name`.
Code DeclaratorOf(const Planning& planning, const clang::VarDecl& variable, const Code& name);

/// The type as written, where taking the name out of the declaration leaves a valid one.
std::optional<SpelledType> WrittenTypeOf(const Planning& planning, const clang::VarDecl& variable);

}  // namespace mn::tool
