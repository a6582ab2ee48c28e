// Which entities a piece of code refers to.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "plan/plan.hpp"

namespace mn::tool {

struct Mentions {
  /// By name or by storage, in order of first use. What the code itself declares is left out.
  llvm::SetVector<EntityId> objects;
  /// What the code declares and never uses.
  llvm::SetVector<EntityId> unused;
  llvm::SetVector<EntityId> types;
  llvm::SetVector<EntityId> factories;
  /// The user's tokens that it copies.
  std::vector<TokenRange> runs;
};

enum class Closures {
  AsPlanned,
  /// Code that is repeated in front of the class must make the very closures that the body does.
  FromFactories,
};

Mentions MentionsOf(const Plan& plan, const Code& code, Closures closures = Closures::AsPlanned);
Mentions MentionsOf(const Plan& plan, const Steps& steps);

}  // namespace mn::tool
