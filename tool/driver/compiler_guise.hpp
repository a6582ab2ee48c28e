// The output must suit GCC as well as Clang, and the user's code may ask which of them is reading it.
#pragma once

#include "driver/unit.hpp"

namespace clang {
class Preprocessor;
}

namespace mn::tool {

enum class Guise { Clang, Gcc };

/// Makes the user's files see `guise`'s macros, and sets `wasAsked` if they test one of those. System headers
/// and the runtime's must still see Clang, which is what parses them.
void WearGuise(clang::Preprocessor& preprocessor, Guise guise, bool& wasAsked);

/// Whether another branch of some `#if` could change what is lowered in `unit`.
bool HasConditionalGenerators(const Unit& unit);

/// Adds the edits of a parse in GCC's guise. Where they differ from `unit`'s own, the compiler chooses.
void MergeGccEdits(Unit& unit, const Unit& underGcc);

}  // namespace mn::tool
