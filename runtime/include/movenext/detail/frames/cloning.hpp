// The library's side of a clone, which has frames and buffers in more than one place to repoint.
#pragma once

#include "copier.hpp"

namespace mn::detail {

Obstacle ObstacleToClone(const Block& root);
/// Null if `root` has ended, or if `attempts` says why not.
Block* CloneBlocks(const Block& root, Attempts& attempts);

/// With no `to`, it only looks for an obstacle.
bool CloneMachine(const Shape& shape, void* to, const void* from, Attempts& attempts);

}  // namespace mn::detail
