// The pooled block behind an Enumerator, and the loop that runs nested ones without native stack.
#pragma once

#include <exception>
#include <new>
#include <utility>

#include "../errors.hpp"
#include "frames/shape.hpp"
#include "generated/yielded.hpp"
#include "pool.hpp"
#include "runtime_copy.hpp"

namespace mn::detail {

struct Block;

/// One `co_yield ElementsOf(enumerator)` in progress. It lives in the frame of the parent.
struct Delegation {
  Block* child = nullptr;  ///< Owned.
  /// The delegation whose child is this one's parent; null where the parent is the root.
  Delegation* outer = nullptr;
  std::exception_ptr error;
};

/// What one resume led to: a value, a child to run first, or with neither the end.
struct Resumed {
  void* value = nullptr;
  Delegation* delegation = nullptr;
};

inline void* RefuseReentry(Block& /*block*/) { Throw<InvalidOperation>(kReentered); }

struct BlockOperations {
  /// Runs this block's own code, and none of its children's.
  Resumed (*resume)(Block& block);
  /// That of its frame. A block with none is only ever running, suspended or finished.
  int (*state)(const Block& block);
  /// Destroys locals and parameters. Harmless twice.
  void (*dispose)(Block& block);
  /// Disposes and frees.
  void (*release)(Block& block);
  /// Null where Reset() is not supported.
  void (*reset)(Block& block);
  /// The delegation that it is suspended in. Null where it never delegates, or cannot tell.
  Delegation* (*delegation)(Block& block);
  Shape shape;
  std::size_t alignment;
  /// A root's `step` while it runs. The library, which must not throw, knows it only from here.
  void* (*stepWhileRunning)(Block& block) = &RefuseReentry;
  const RuntimeCopy* runtime = kRuntimeMark;
};

struct Block {
  /// MoveNext(): gives the value's address, or null at the end.
  void* (*step)(Block& block);
  const BlockOperations* operations;
  void* current = nullptr;
  /// In a root, the deepest delegation under it.
  Delegation* innermost = nullptr;
};

template <class Concrete>
struct FreeUnlessBuilt {
  void* memory;
  ~FreeUnlessBuilt() {
    if (memory != nullptr) FreeBlock(memory, sizeof(Concrete), alignof(Concrete));
  }
};

template <class Concrete, class... Arguments>
Concrete* NewPooled(Arguments&&... arguments) {
  FreeUnlessBuilt<Concrete> holder{AllocateBlock(sizeof(Concrete), alignof(Concrete))};
  auto* built = ::new (holder.memory) Concrete(std::forward<Arguments>(arguments)...);
  holder.memory = nullptr;
  return built;
}

template <class Concrete>
void DeletePooled(Concrete* object) {
  object->~Concrete();
  FreeBlock(object, sizeof(Concrete), alignof(Concrete));
}

/// The child that is yielding in `block`'s place, if any.
inline Delegation* DelegationOf(const Block& block) {
  const auto find = block.operations->delegation;
  return find != nullptr ? find(const_cast<Block&>(block)) : nullptr;
}

/// Makes `delegation`'s child, with any children that it already has, the deepest part of `root`.
inline void Descend(Block& root, Delegation& delegation) {
  delegation.outer = root.innermost;
  root.innermost = &delegation;
  if (Delegation* inner = std::exchange(delegation.child->innermost, nullptr)) {
    root.innermost = inner;
    // Only a native child cannot tell its outermost at once.
    if (Delegation* outermost = DelegationOf(*delegation.child)) inner = outermost;
    while (inner->outer != nullptr) inner = inner->outer;
    inner->outer = &delegation;
  }
}

inline namespace MN_DETAIL_EXCEPTION_MODE {

/// Resumes a child, and keeps its exception for the parent's yield.
inline Resumed ResumeChild(Delegation& delegation) {
  Block& child = *delegation.child;
#if MN_DETAIL_EXCEPTIONS
  try {
    return child.operations->resume(child);
  } catch (...) {
    delegation.error = std::current_exception();
    return {};
  }
#else
  return child.operations->resume(child);
#endif
}

/// The `step` of a block that may delegate: it goes straight to the deepest child.
inline void* StepNested(Block& root) {
  struct Running {
    Block& block;
    ~Running() { block.step = &StepNested; }
  } running{root};
  root.step = root.operations->stepWhileRunning;

  for (;;) {
    Delegation* const innermost = root.innermost;
    const Resumed resumed =
        MN_DETAIL_UNLIKELY(innermost == nullptr) ? root.operations->resume(root) : ResumeChild(*innermost);
    if (MN_DETAIL_LIKELY(resumed.value != nullptr)) return resumed.value;
    if (resumed.delegation != nullptr) {
      Descend(root, *resumed.delegation);
    } else if (innermost == nullptr) {
      return nullptr;
    } else {
      root.innermost = innermost->outer;
    }
  }
}

}  // namespace MN_DETAIL_EXCEPTION_MODE

inline bool IsRunning(const Block& root) {
  return root.step == root.operations->stepWhileRunning || root.operations->state(root) == kRunning;
}

/// Deepest first, so that no destructor recurses.
MN_DETAIL_NOINLINE inline void DisposeChildren(Block& root) {
  while (Delegation* const innermost = root.innermost) {
    root.innermost = innermost->outer;
    innermost->child->operations->dispose(*innermost->child);
  }
}

/// Frees `root` and its children.
MN_DETAIL_INLINE void Release(Block& root) {
  if (MN_DETAIL_UNLIKELY(root.innermost != nullptr)) DisposeChildren(root);
  root.operations->release(root);
}

}  // namespace mn::detail
