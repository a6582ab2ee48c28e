// Which variables are constants. In a template Clang leaves that open until the instantiation.
#pragma once

#include "analysis/body_index.hpp"

namespace mn::tool {

/// Whether `variable` can be read in a constant expression, in every instantiation.
bool IsSurelyConstant(const clang::VarDecl& variable);

/// The const variables that the body needs to be constants: those that it uses as one, and what they are made
/// of.
llvm::DenseSet<const clang::Decl*> FindNeededConstants(const BodyIndex& index, const TokenStream& tokens);

}  // namespace mn::tool
