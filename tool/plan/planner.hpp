#pragma once

#include "analysis/escape.hpp"
#include "check/diagnostics.hpp"
#include "find/generator.hpp"
#include "plan/plan.hpp"

namespace clang {
class Sema;
}

namespace mn::tool {

/// Decides how `generator` is lowered. A template is planned from its text alone, so that every translation
/// unit gets the same class. If it reports an error the plan means nothing.
Plan PlanGenerator(const Generator& generator, const BodyIndex& index, const TokenStream& tokens,
                   EscapeAnalysis& escapes, clang::Sema& sema, Diagnostics& diagnostics, PlanOptions options);

/// Describes the insides of the `named` types, and of the classes that saveable generators point at.
SavedTypes PlanOutlines(llvm::ArrayRef<clang::QualType> named, llvm::ArrayRef<Plan> plans, clang::Sema& sema);

}  // namespace mn::tool
