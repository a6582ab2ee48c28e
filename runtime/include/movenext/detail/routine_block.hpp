// The pooled block behind a Routine, and the RoutineType through which the scheduler drives it.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "generated/table.hpp"
#include "guarded.hpp"
#include "pool.hpp"
#include "waits/run.hpp"

namespace mn::detail {

/// The start of every block, so that a result can be reached without knowing the frame's type.
template <class R>
struct ResultSlot {
  ResultSlot() noexcept { value.filled = false; }
  ResultSlot(const ResultSlot&) = delete;
  ResultSlot& operator=(const ResultSlot&) = delete;

  static ResultSlot& In(void* block) { return *static_cast<ResultSlot*>(block); }

  MaybeSlot<R> value;
};

template <>
struct ResultSlot<void> {};

template <class R, class Facts>
struct Row<ResultSlot<R>, Facts> : RowOfContent<MaybeSlot<R>, Facts> {};

template <class R>
void DestroyResult(void* block) noexcept {
  ResultSlot<R>::In(block).value.Destroy();
}

template <class R>
void EmptyResult(void* block) noexcept {
  ::new (block) ResultSlot<R>();
}

constexpr std::size_t Larger(std::size_t a, std::size_t b) { return a > b ? a : b; }

/// A `Frame` is a generated class or a NativeFrame, and is destroyed before the result is. A block is a whole
/// number of the pool's grains, which is how a snapshot copies it.
template <class R, class Frame>
struct alignas(Larger(kBlockGrain, Larger(alignof(Frame), alignof(ResultSlot<R>)))) RoutineBlock
    : ResultSlot<R> {
  template <class Make>
  MN_DETAIL_INLINE explicit RoutineBlock(Make& make) : frame(make()) {}
  ~RoutineBlock() = delete;

  Frame frame;
};

class NativeFrame;

inline void DestroyNothing(void* /*block*/) noexcept {}

/// Frees a block unless its frame gets built.
struct UnbuiltBlock {
  void* address;
  std::size_t size;
  std::size_t alignment;

  MN_DETAIL_INLINE ~UnbuiltBlock() {
    if (address != nullptr) FreeBlock(address, size, alignment);
  }
};

inline constexpr std::ptrdiff_t kTurnsAhead = 96;

inline namespace MN_DETAIL_EXCEPTION_MODE {

MN_DETAIL_COLD inline void FailWithoutResult(const char* function) {
  Throw<InvalidOperation>(function, " ended without a co_return value");
}

MN_DETAIL_COLD inline Step KeepException(Run& run, int state) noexcept {
  run.thrownIn = state;
  run.error = std::current_exception();
  return Step::Ended;
}

template <class R, class Frame>
struct RoutineOperations {
  using Block = RoutineBlock<R, Frame>;
  static constexpr bool kIsNative = std::is_same_v<Frame, NativeFrame>;

  // The only caller of MoveNext(), which is therefore inlined into the loop.
  static Step Resume(Run& run, const Turn* turn, const Turn* end) noexcept {
    [[maybe_unused]] int state = 0;
#if MN_DETAIL_EXCEPTIONS
    try {
#endif
      const Index callee = turn->callee;
      for (;;) {
        run.turn = turn;
        auto* const block = static_cast<Block*>(turn->block);
        if constexpr (!std::is_same<Frame, NativeFrame>::value) {
          state = block->frame.state;
          // It has neither ended nor is running, so its switch needs fewer tests.
          MN_DETAIL_ASSUME(state >= kNotStarted && state < kStatesOf<Frame>);
        }
        if (MN_DETAIL_UNLIKELY(!block->frame.MoveNext())) {
          if constexpr (!std::is_void_v<R>) {
            if (!block->value.filled && !run.error) FailWithoutResult(IdOf({&kType, block}).name);
          }
          return Step::Ended;
        }
        if (MN_DETAIL_UNLIKELY(run.interrupted)) return Step::Interrupted;
        ++turn;
        if (MN_DETAIL_LIKELY(turn == end)) return Step::NextFrame;
        if (MN_DETAIL_UNLIKELY(turn->callee != callee)) return Step::NextFrame;
        // The blocks of one function lie among those of others, at strides that the processor cannot guess.
        if (end - turn > kTurnsAhead) MN_DETAIL_PREFETCH(turn[kTurnsAhead].block);
      }
#if MN_DETAIL_EXCEPTIONS
    } catch (...) {
      return KeepException(run, state);
    }
#endif
  }

  static void DestroyFrame(void* block) noexcept {
    Frame& frame = static_cast<Block*>(block)->frame;
    if constexpr (!kIsNative) detail::DestroyLocals(frame);
    frame.~Frame();
  }

  static FunctionId Identify(const void* block) noexcept {
    return static_cast<const Block*>(block)->frame.function;
  }

  static constexpr RoutineType MakeType() {
    RoutineType type{kRuntimeMark,   &Resume, &DestroyNothing,
                     nullptr,        nullptr, {kOfNativeFrame, sizeof(Block)},
                     alignof(Block), 0,       nullptr};
    if constexpr (kIsNative) {
      type.identify = &Identify;
    } else {
      type.shape = detail::ShapeOf<Frame>(sizeof(Block), OffsetsIn<Block>::Frame());
      type.resultTraits = type.shape.fields[type.shape.fieldCount - 1].traits;
    }
    if constexpr (kDestroysLocals<Frame> || !std::is_trivially_destructible_v<Frame>)
      type.destroyFrame = &DestroyFrame;
    if constexpr (!std::is_void_v<R>) {
      if constexpr (Slot<R>::kHoldsDestructor) type.destroyResult = &DestroyResult<R>;
      if (kIsNative && Slot<R>::kHoldsDestructor) type.resultTraits = kOfNativeFrame;
      type.emptyResult = &EmptyResult<R>;
    }
    return type;
  }

  static const RoutineType kType;

  template <class Make>
  MN_DETAIL_INLINE static RoutineRef Start(Make& make) {
    UnbuiltBlock memory{AllocateBlock(sizeof(Block), alignof(Block)), sizeof(Block), alignof(Block)};
    void* const block = ::new (memory.address) Block(make);
    memory.address = nullptr;
    return {&kType, block};
  }
};

template <class R, class Frame>
constexpr RoutineType RoutineOperations<R, Frame>::kType = MakeType();

}  // namespace MN_DETAIL_EXCEPTION_MODE

/// Moves out the result of the routine that has just been awaited, and frees its block.
template <class R>
R TakeChildResult(Run& run) {
  struct Child {
    EndedRoutine routine;
    ~Child() { FreeRoutine(routine); }
  } const child{std::exchange(run.child, {})};
  return ResultSlot<R>::In(child.routine.block).value.Forward();
}

}  // namespace mn::detail
