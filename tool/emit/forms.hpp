#pragma once

#include "plan/code.hpp"

namespace mn::tool {

/// Goes through the spelling of `form`, which is text with operands in between.
void SpellForm(const Piece& form, llvm::function_ref<void(llvm::StringRef)> onText,
               llvm::function_ref<void(const Code&)> onOperand);

}  // namespace mn::tool
