#pragma once

#include <vector>

#include "analysis/types.hpp"
#include "source/token_stream.hpp"

namespace clang {
class FunctionDecl;
class LambdaExpr;
}  // namespace clang

namespace mn::tool {

/// A marked function whose body is a coroutine, as it is written.
struct Generator {
  const clang::FunctionDecl* function = nullptr;
  const clang::LambdaExpr* lambda = nullptr;  ///< If it is a lambda's call operator.
  GeneratorKind kind = GeneratorKind::Enumerator;
  /// The whole definition.
  TokenRange tokens;
  std::vector<const clang::FunctionDecl*> instantiations;
  const Note* saveable = nullptr;
};

}  // namespace mn::tool
