#pragma once

#include "find/generator.hpp"
#include "plan/plan.hpp"
#include "plan/summary.hpp"

namespace mn::tool {

GeneratorSummary Summarise(const Plan& plan, const Generator& generator, const TokenStream& tokens);

}  // namespace mn::tool
