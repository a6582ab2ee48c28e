// Spares the parse the function bodies that cannot bear on a generator.
#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
}  // namespace clang

namespace mn::tool {

/// Gives a consumer that does what `consumer` does, and skips the standard library's plain functions.
std::unique_ptr<clang::ASTConsumer> SkipLibraryBodies(clang::CompilerInstance& compiler,
                                                      std::unique_ptr<clang::ASTConsumer> consumer);

}  // namespace mn::tool
