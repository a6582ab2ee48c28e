// Learns from the preprocessor alone whether a unit needs a parse.
#pragma once

#include "driver/frontend.hpp"
#include "driver/unit.hpp"

namespace mn::tool {

enum class ScanVerdict { MayHoldGenerator, HoldsNone, HasErrors };

struct Scan {
  ScanVerdict verdict = ScanVerdict::HoldsNone;
  Unit unit;  ///< Whole only if it holds none.
  /// Whether the user's code starts a coroutine or names a Machine, which a parse can check.
  bool usesGenerators = false;
};

/// Prints nothing. A generator outranks errors.
Scan ScanForGenerators(const Frontend& frontend);

}  // namespace mn::tool
