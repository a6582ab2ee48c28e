// The text of what a save must know. The runtime's detail/save/rows.hpp shows it.
#pragma once

#include "emit/code_writer.hpp"

namespace mn::tool {

struct TableLine {
  unsigned depth;
  Code code;
};
using TableLines = std::vector<TableLine>;

/// Writes the SaveTable() of a generated class.
void WriteSaveTable(CodeWriter& code, unsigned indent);

/// The lines, for the end of a translation unit, that tell of the insides of its named objects.
TableLines LinesOfOutlines(const SavedTypes& outlines);

}  // namespace mn::tool
