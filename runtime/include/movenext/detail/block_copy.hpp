// Traces and copies an Enumerator's block, with the children that it has delegated to, without recursion.
#pragma once

#include <cstddef>

#include "block.hpp"
#include "frame_copy.hpp"
#include "repointing.hpp"

namespace mn::detail {

void TraceBlocks(const Block& root, Tracer& tracer);

inline namespace MN_DETAIL_EXCEPTION_MODE {

MN_DETAIL_NOINLINE inline void* CopyToPool(const Shape& shape, std::size_t alignment, const void* block) {
  struct Memory {
    std::size_t size;
    std::size_t alignment;
    void* address = AllocateBlock(size, alignment);
    ~Memory() {
      if (address != nullptr) FreeBlock(address, size, alignment);
    }
  } memory{shape.size, alignment};
  CopyFrame(shape, memory.address, block);
  return std::exchange(memory.address, nullptr);
}

inline Block* CopyOneBlock(const Block& block) {
  auto* const copy =
      static_cast<Block*>(CopyToPool(block.operations->shape, block.operations->alignment, &block));
  copy->innermost = nullptr;
  return copy;
}

/// Repoints only what holds the blocks together. Tracing must have found no obstacle.
MN_DETAIL_NOINLINE inline Block* CopyBlocks(const Block& root) {
  struct Unfinished {
    Block* root;
    ~Unfinished() {
      if (root == nullptr) return;
      const Quiet quiet;
      Release(*root);
    }
  } copy{CopyOneBlock(root)};

  const Block* from = &root;
  Block* to = copy.root;
  while (const Delegation* original = DelegationOf(*from)) {
    Delegation& delegation = *DelegationOf(*to);
    from = original->child;
    to = delegation.child = CopyOneBlock(*from);
    delegation.outer = std::exchange(copy.root->innermost, &delegation);
  }
  if (IsWithin(root.current, from, from->operations->shape.size)) {
    copy.root->current = reinterpret_cast<char*>(to) +
                         (static_cast<const char*>(root.current) - reinterpret_cast<const char*>(from));
  }
  return std::exchange(copy.root, nullptr);
}

/// Whether a copy of `root` would be no more than an empty Enumerator.
inline bool HasEnded(const Block& root) { return root.operations->state(root) == kFinished; }

/// Whether `root` is sure to copy, with nothing to repoint.
inline bool IsSelfContained(const Block& root) {
  const Traits traits = root.operations->shape.traits;
  return (traits & (kUncopyable | kAddresses | kMayRefuse)) == 0 && !IsRunning(root);
}

inline void TraceRoot(const void* root, Tracer& tracer) {
  TraceBlocks(*static_cast<const Block*>(root), tracer);
}

inline bool CanCloneBlock(const Block& root) {
  return HasEnded(root) || IsSelfContained(root) || !Repointing(&TraceRoot, &root).GetObstacle();
}

inline Block* CloneBlock(const Block& root) {
  if (HasEnded(root)) return nullptr;
  if (IsSelfContained(root)) return CopyBlocks(root);
  Repointing repointing(&TraceRoot, &root);
  ThrowIfObstructed(repointing.GetObstacle(), "clone");
  Block* const copy = CopyBlocks(root);
  repointing.ApplyTo(copy);
  return copy;
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
