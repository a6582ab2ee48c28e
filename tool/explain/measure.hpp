// Sizes for `movenext explain`. A plan does not know them: they are read off the lowered text.
#pragma once

#include <memory>
#include <vector>

#include "plan/summary.hpp"

namespace clang {
class FrontendAction;
}

namespace mn::tool {

/// Run on the lowered unit, with #line, it fills in sizes and the types that no declaration spelled.
/// A template is measured in its first instantiation, and keeps no sizes if it has none.
std::unique_ptr<clang::FrontendAction> MakeMeasuringAction(std::vector<GeneratorSummary>& generators);

}  // namespace mn::tool
