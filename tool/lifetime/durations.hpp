// How long waits take, where the source gives the figure.
#pragma once

#include "analysis/expressions.hpp"

namespace mn::tool {

struct Duration {
  /// Stands for any length that has no bound.
  static constexpr double kEndless = 1e9;

  double frames = 0;
  double seconds = 0;
};

/// Nothing unless `wait` is for the next frame, or for a constant number of frames or seconds.
std::optional<Duration> DurationOf(const clang::Expr& wait, const clang::ASTContext& context);

/// The time that a coroutine surely takes.
Duration LeastDurationOf(const clang::FunctionDecl& generator);

/// Whether a coroutine that takes at least `child` is still running when its starter has waited for `parent`.
bool Outlasts(Duration child, Duration parent);

}  // namespace mn::tool
