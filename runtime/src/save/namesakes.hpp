// Tells a function that the program has twice from two functions with one signature.
#pragma once

#include "catalog.hpp"

namespace mn::detail::save {

/// True for the copies of a header's function, and for one file's function in two modules, of which one may
/// be a later build. Both have the same signature.
bool MayBeOneFunction(const Function& first, const Function& second);

}  // namespace mn::detail::save
