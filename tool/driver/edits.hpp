#pragma once

#include <string>
#include <vector>

#include "driver/unit.hpp"

namespace mn::tool {

/// One list of edits, in order, that serves every inclusion of the file. Throws SourceError if there is none.
std::vector<TextEdit> MergeInclusions(const SourceFile& file);

/// The edits must be in order and must not overlap.
std::string ApplyEdits(const std::string& text, const std::vector<TextEdit>& edits);

/// Applies the edits of every file, and moves its includes to match. False if an edit covered an include,
/// whose place is then known only after another parse.
bool ApplyEditsToUnit(Unit& unit);

}  // namespace mn::tool
