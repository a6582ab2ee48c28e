// The text of what a save must know. The runtime's detail/save/rows.hpp shows it.
#pragma once

#include "emit/code_writer.hpp"

namespace mn::tool {

/// Writes the SaveTable() of a generated class.
void WriteSaveTable(CodeWriter& code, unsigned indent);

/// The lines, for the end of a translation unit, that tell of the insides of its named objects.
std::vector<Code> LinesOfOutlines(const SavedTypes& outlines);

}  // namespace mn::tool
