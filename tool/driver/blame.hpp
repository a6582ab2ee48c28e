// Moves the runtime's compile-time advice to the line that earned it.
#pragma once

namespace clang {
class CompilerInstance;
}

namespace mn::tool {

/// From now on, a static_assert that fails inside the runtime is reported where the user's code led to it,
/// without the trail of instantiations in between.
void BlameUserForRuntimeAssertions(clang::CompilerInstance& compiler);

}  // namespace mn::tool
