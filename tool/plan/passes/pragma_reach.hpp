// Which closures and local classes would mean something else in front of the class, away from the body's
// pragmas.
#pragma once

#include "plan/passes/planning.hpp"

namespace mn::tool {

/// Whether it holds code under a floating-point pragma that governs less than the whole body, or defines a
/// class that is packed otherwise than itself.
bool NeedsPragmaOfBody(const Planning& planning, const Entity& entity);

}  // namespace mn::tool
