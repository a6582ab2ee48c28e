// The names that a save knows a frame's values by. In a changed build, one must never come to mean another
// value.
#pragma once

#include "plan/passes/planning.hpp"

namespace mn::tool {

std::string StoredNameOfLocal(const Planning& planning, const Entity& entity);

}  // namespace mn::tool
