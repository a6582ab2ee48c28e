// Which state can follow which.
#pragma once

#include <vector>

#include "clang/AST/Expr.h"
#include "find/generator.hpp"

namespace mn::tool {

/// For state 0 and then each of `suspensions`, the states that one MoveNext() can end in, exceptions aside.
/// A template is judged by its instantiations; without one it may have no answer.
std::vector<std::vector<int>> TransitionsOf(const Generator& generator,
                                            llvm::ArrayRef<const clang::Expr*> suspensions);

}  // namespace mn::tool
