// The pooled block behind an Enumerator, and the steps that run nested ones without native stack.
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

struct BlockOperations {
  /// The `step` of a root while this is that root, and has no child.
  void* (*stepAsRoot)(Block& root);
  /// The same while this is its deepest child.
  void* (*stepAsChild)(Block& root);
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
  const RuntimeCopy* runtime = kRuntimeMark;
};

struct Block {
  /// Resumes the deepest child, or with none the block, and gives the value's address. With no value it gives
  /// null, and may leave work for StepUntilSettled in `current`: a delegation to begin, or the block's own
  /// address if the deepest child has ended.
  void* (*step)(Block& block);
  const BlockOperations* operations;
  void* current = nullptr;
  /// In a root, the deepest delegation under it.
  Delegation* innermost = nullptr;
};

/// For a block that has no `state` to say that it is running.
class Running {
 public:
  explicit Running(bool& flag) noexcept : flag_(flag) { flag = true; }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { flag_ = false; }

 private:
  bool& flag_;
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

MN_DETAIL_INLINE Block& DeepestOf(Block& root) {
  return MN_DETAIL_LIKELY(root.innermost != nullptr) ? *root.innermost->child : root;
}

/// To be called when `root.innermost` has changed.
inline void ChooseStep(Block& root) {
  root.step = root.innermost != nullptr ? root.innermost->child->operations->stepAsChild
                                        : root.operations->stepAsRoot;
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

/// Goes into and out of children until one gives a value, or the root ends.
MN_DETAIL_NOINLINE inline void* StepUntilSettled(Block& root) {
  while (void* const work = std::exchange(root.current, nullptr)) {
    if (work != &root) {
      Descend(root, *static_cast<Delegation*>(work));
    } else if (root.innermost != nullptr) {
      root.innermost = root.innermost->outer;
    } else {
      break;
    }
    ChooseStep(root);
    if (void* const value = root.step(root)) return value;
  }
  return nullptr;
}

/// A path that leads to a cold call is laid out of the way, which no hint on the result of an inlined body
/// achieves.
MN_DETAIL_COLD inline void* NoMore() noexcept { return nullptr; }

inline namespace MN_DETAIL_EXCEPTION_MODE {

#if MN_DETAIL_EXCEPTIONS
MN_DETAIL_COLD inline void KeepForParent(Block& root) {
  if (root.innermost == nullptr) throw;
  root.innermost->error = std::current_exception();
}
#endif

/// The `step` for a child, and for a root that may have one. Each kind of block has its own, round its own
/// body, so that an element takes a single indirect call at any depth.
template <Resumed (*kResume)(Block&), int (*kState)(const Block&)>
void* StepNested(Block& root) {
  Block& deepest = DeepestOf(root);
  if (MN_DETAIL_UNLIKELY(kState(deepest) == kRunning)) Throw<InvalidOperation>(kReentered);
  Resumed resumed;
#if MN_DETAIL_EXCEPTIONS
  try {
    resumed = kResume(deepest);
  } catch (...) {
    KeepForParent(root);
  }
#else
  resumed = kResume(deepest);
#endif
  if (MN_DETAIL_UNLIKELY(resumed.value == nullptr))
    root.current = resumed.delegation != nullptr ? static_cast<void*>(resumed.delegation) : &root;
  return resumed.value;
}

}  // namespace MN_DETAIL_EXCEPTION_MODE

inline bool IsRunning(const Block& root) {
  const Block& deepest = DeepestOf(const_cast<Block&>(root));
  return deepest.operations->state(deepest) == kRunning;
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
