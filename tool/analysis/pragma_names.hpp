// What the clauses of OpenMP pragmas name. The syntax tree hides much of that behind variables of its own, so
// the words are looked up here.
#pragma once

#include "analysis/body_index.hpp"

namespace mn::tool {

/// Adds to `names` and `membersInPragmas`, once `index` has its locals.
void IndexPragmaNames(const TokenStream& tokens, const clang::FunctionDecl& generator, BodyIndex& index);

}  // namespace mn::tool
