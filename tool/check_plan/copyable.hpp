#pragma once

#include "check/diagnostics.hpp"
#include "plan/plan.hpp"

namespace mn::tool {

/// Refuses each routine that a snapshot could refuse. The plans must have been made with `judgesCopies`.
void RequireCopyable(llvm::ArrayRef<Plan> plans, Diagnostics& diagnostics);

}  // namespace mn::tool
