// The parts of a lowered function's body.
#pragma once

#include "emit/code_writer.hpp"

namespace mn::tool {

/// Writes all that stands in place of the generator's body, braces included.
void WriteFunctionBody(const Plan& plan, const TokenStream& tokens, SourceCopier& copier, Writer& writer);

/// Writes what the class needs in front of it, each item on lines of its own at `indent`.
void WritePrelude(CodeWriter& code, unsigned indent);

/// Writes the members that tell the runtime about the fields, at `indent`.
void WriteFrameTable(CodeWriter& code, const TokenStream& tokens, unsigned indent);

}  // namespace mn::tool
