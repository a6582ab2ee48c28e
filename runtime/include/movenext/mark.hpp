#pragma once

#include "detail/config.hpp"

/// Marks the definition of a generator. On a lambda it follows the parameters.
///
/// The tool removes every mark, so a compiler without coroutines meets one only if the step was skipped.
#if defined(MN_PARSE_ONLY) || MN_DETAIL_NATIVE
#define MN_GENERATOR
#else
// clang-format off
#define MN_GENERATOR _Pragma("GCC error \"this generator was not lowered: run movenext on this file (in CMake, call movenext_enable on its target) or compile it as C++20\"")
// clang-format on
#endif
