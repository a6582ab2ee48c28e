#pragma once

#include <string>

#include "plan/plan.hpp"

namespace mn::tool {

/// The plan as an indented tree, for people and for tests: what it stores, and then its steps. The user's
/// tokens are in backquotes, and `@name` is the storage of an entity.
std::string PrintPlan(const Plan& plan, const TokenStream& tokens);

}  // namespace mn::tool
