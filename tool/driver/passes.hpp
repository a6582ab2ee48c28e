// Parses and lowers a unit, as many times as it takes.
#pragma once

#include <vector>

#include "driver/frontend.hpp"
#include "driver/unit.hpp"
#include "lowering/lowering.hpp"

namespace mn::tool {

/// No #include line leads to a header from -include, so only whoever runs the compiler can swap in its copy.
enum class ForcedGenerators { Refuse, Lower };

/// Leaves the lowered texts in `unit`. After a SourceError, `unit` still lists the files that were read.
std::vector<GeneratorSummary> ParseAndLower(const Frontend& frontend, LoweringOptions options, Unit& unit,
                                            ForcedGenerators forced);

/// For a unit that uses generators and defines none. Throws SourceError, once the errors are printed.
void ParseAndCheck(const Frontend& frontend);

}  // namespace mn::tool
