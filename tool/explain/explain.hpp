// Prints plans for `movenext explain`.
#pragma once

#include <string>
#include <vector>

#include "plan/summary.hpp"

namespace mn::tool {

enum class ExplainFormat { Text, Json, Dot, Plan };

/// The result is valid UTF-8, whatever bytes the source held.
std::string FormatExplanation(const std::vector<GeneratorSummary>& generators, ExplainFormat format);

}  // namespace mn::tool
