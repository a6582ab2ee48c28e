// Joins the edits of two parses, where the user's code asks which compiler is reading it.
#pragma once

#include "driver/unit.hpp"

namespace mn::tool {

/// Whether another branch of some `#if` could change what is lowered in `unit`.
bool HasConditionalGenerators(const Unit& unit);

/// Adds the edits of a parse in GCC's guise. Where they differ from `unit`'s own, the compiler chooses.
void MergeGccEdits(Unit& unit, const Unit& underGcc);

}  // namespace mn::tool
