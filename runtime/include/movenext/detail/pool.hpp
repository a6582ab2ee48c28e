// The memory of pooled frames. Each thread keeps a short free list for each size, and trades batches with
// a depot that all threads share. Pooled memory is reused but never returned to the system.
//
// In a program linked with AddressSanitizer or LeakSanitizer the lists stay empty and every block comes
// from malloc, so that they see each one.
#pragma once

#include <cstddef>
#include <new>

#include "config.hpp"

namespace mn::detail {

inline constexpr std::size_t kBlockGrain = 16;
inline constexpr std::size_t kLargestFineBlock = 512;  // Above this, sizes double.
inline constexpr std::size_t kFineSizeClasses = kLargestFineBlock / kBlockGrain;
inline constexpr std::size_t kSizeClasses = kFineSizeClasses + 7;
inline constexpr std::size_t kPoolAlignment = 64;

/// The index of the free list that serves such a block, or at least kSizeClasses if none does.
constexpr std::size_t SizeClassOf(std::size_t size, std::size_t alignment) {
  if (alignment > kPoolAlignment) return kSizeClasses;
  const std::size_t padded = size <= alignment ? alignment : (size + alignment - 1) & ~(alignment - 1);
  if (padded <= kLargestFineBlock) return (padded - 1) / kBlockGrain;
  std::size_t sizeClass = kFineSizeClasses;
  for (std::size_t rest = (padded - 1) / (2 * kLargestFineBlock); rest != 0; rest /= 2) ++sizeClass;
  return sizeClass;
}

struct UnusedBlock {
  UnusedBlock* next;
};

struct FreeList {
  UnusedBlock* first;
  std::size_t room;  // Zero until the thread has arranged to hand its lists back, and once it has.
};

// Plain data, so that reaching it needs no guard and it outlasts the thread's destructors.
using FreeListArray = FreeList[kSizeClasses];
MN_DETAIL_DECLARE_PER_THREAD(FreeListArray, FreeLists);

MN_DETAIL_COLD void* AllocateBlockSlowly(std::size_t size, std::size_t alignment);
MN_DETAIL_COLD void FreeBlockSlowly(void* block, std::size_t size, std::size_t alignment) noexcept;

/// Uninitialised memory of any size and any power-of-two alignment.
inline void* AllocateBlock(std::size_t size, std::size_t alignment) {
  const std::size_t sizeClass = SizeClassOf(size, alignment);
  if (sizeClass < kSizeClasses) {
    FreeList& list = FreeLists()[sizeClass];
    if (UnusedBlock* block = list.first) {
      list.first = block->next;
      ++list.room;
      return block;
    }
  }
  return AllocateBlockSlowly(size, alignment);
}

/// Takes a block back, on any thread and at any time. `size` and `alignment` are those it was made with.
inline void FreeBlock(void* block, std::size_t size, std::size_t alignment) noexcept {
  const std::size_t sizeClass = SizeClassOf(size, alignment);
  if (sizeClass < kSizeClasses) {
    FreeList& list = FreeLists()[sizeClass];
    if (list.room != 0) {
      list.first = ::new (block) UnusedBlock{list.first};
      --list.room;
      return;
    }
  }
  FreeBlockSlowly(block, size, alignment);
}

}  // namespace mn::detail
