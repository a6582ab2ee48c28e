// The names that a save knows a frame's values by. In a changed build, one must never come to mean another
// value.
#pragma once

#include "plan/passes/planning.hpp"

namespace mn::tool {

/// The loop that `cursor` steps, or null.
const clang::CXXForRangeStmt* LoopOf(const Planning& planning, const Entity& cursor);

std::string StoredNameOfLocal(const Planning& planning, const Entity& entity);

}  // namespace mn::tool
