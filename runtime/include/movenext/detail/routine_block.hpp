// The pooled block behind a Routine, and the RoutineType through which the scheduler drives it.
#pragma once

#include <cstddef>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

#include "frame_shape.hpp"
#include "guarded.hpp"
#include "layout.hpp"
#include "pool.hpp"
#include "run.hpp"

namespace mn::detail {

/// The start of every block, so that a result can be reached without knowing the frame's type.
template <class R>
struct ResultSlot {
  struct Box {
    explicit Box(R&& given) : value(std::forward<R>(given)) {}
    R value;  // Boxed, because it may be a reference.
  };
  std::optional<Box> box;

  static ResultSlot& In(void* block) { return *static_cast<ResultSlot*>(block); }
};

template <>
struct ResultSlot<void> {};

template <class R, class Known>
struct Anatomy<ResultSlot<R>, Known> : Composite<ResultSlot<R>, Known, PartFor<R>> {
  template <class Visit>
  static void ForEachPart(const ResultSlot<R>& slot, Visit visit) {
    if (slot.box) detail::VisitOnlyMember<R>(*slot.box, slot.box->value, visit);
  }
};

constexpr std::size_t Larger(std::size_t a, std::size_t b) { return a > b ? a : b; }

/// A `Body` is like a LoweredBody, and is destroyed before the result is. A block is a whole number of the
/// pool's grains, which is how a snapshot copies it.
template <class R, class Body>
struct alignas(Larger(kBlockGrain, Larger(alignof(Body), alignof(ResultSlot<R>)))) RoutineBlock
    : ResultSlot<R> {
  template <class... Arguments>
  explicit RoutineBlock(Arguments&&... arguments) : body(std::forward<Arguments>(arguments)...) {}
  ~RoutineBlock() = delete;

  MN_DETAIL_INLINE static RoutineBlock* At(void* block) {
    return static_cast<RoutineBlock*>(static_cast<ResultSlot<R>*>(block));
  }

  Body body;
};

/// The Body of a function that the tool has lowered.
template <class Frame>
struct LoweredBody {
  using Known = KnownTo<Frame>;
  static constexpr Traits kTraits = kFrameTraits<Frame>.all;

  template <class Make>
  MN_DETAIL_INLINE explicit LoweredBody(Make& make) : frame(make()) {}
  ~LoweredBody() { DestroyLocals(frame); }

  MN_DETAIL_INLINE bool MoveNext() { return frame.MoveNext(); }
  static FunctionId Identify() { return {kOutline<Frame>.name, 0}; }
  MN_DETAIL_INLINE void List(FieldVisitor& visitor) const { detail::ListFields(frame, visitor); }

  Frame frame;
};

inline constexpr std::ptrdiff_t kTurnsAhead = 48;

inline namespace MN_DETAIL_EXCEPTION_MODE {

template <class R, class Body>
struct RoutineOperations {
  using Block = RoutineBlock<R, Body>;

  // The only caller of MoveNext(), which is therefore inlined into the loop.
  static Step Resume(Run& run, const Turn* turn, const Turn* end) noexcept {
#if MN_DETAIL_EXCEPTIONS
    try {
#endif
      const Index callee = turn->callee;
      for (;;) {
        run.turn = turn;
        Block* block = Block::At(turn->block);
        if (!block->body.MoveNext()) return Ended(*block);
        if (run.interrupted) return Step::Interrupted;
        ++turn;
        if (turn == end || turn->callee != callee) return Step::NextFrame;
        // The blocks of one function lie among those of others, at strides that the processor cannot guess.
        if (end - turn > kTurnsAhead) MN_DETAIL_PREFETCH(turn[kTurnsAhead].block);
      }
#if MN_DETAIL_EXCEPTIONS
    } catch (...) {
      run.error = std::current_exception();
      return Step::Ended;
    }
#endif
  }

  static Step Ended([[maybe_unused]] Block& block) {
    if constexpr (!std::is_void_v<R>) {
      if (!block.box && !currentRun->error) {
        Throw<InvalidOperation>(block.body.Identify().name, " ended without a co_return value");
      }
    }
    return Step::Ended;
  }

  static void DestroyFrame(void* block) noexcept { Block::At(block)->body.~Body(); }
  static void DestroyResult(void* block) noexcept { static_cast<ResultSlot<R>*>(block)->~ResultSlot(); }
  static FunctionId Identify(const void* block) noexcept {
    return Block::At(const_cast<void*>(block))->body.Identify();
  }

  static void List(const void* block, FieldVisitor& visitor) {
    Block::At(const_cast<void*>(block))->body.List(visitor);
  }
  static void EmptyResult(void* block) noexcept { ::new (block) ResultSlot<R>(); }

  static constexpr RoutineType MakeType() {
    RoutineType type{&kThisRuntime,  &Resume,   &DestroyFrame,
                     nullptr,        &Identify, {Body::kTraits, sizeof(Block), &List},
                     alignof(Block), nullptr,   nullptr};
    if constexpr (!std::is_trivially_destructible_v<ResultSlot<R>>) type.destroyResult = &DestroyResult;
    if constexpr (!std::is_void_v<R>) {
      type.result = &kFieldShape<ResultSlot<R>, typename Body::Known>;
      type.emptyResult = &EmptyResult;
    }
    return type;
  }

  static constexpr RoutineType kType = MakeType();

  template <class... Arguments>
  static RoutineRef Make(Arguments&&... arguments) {
    struct Memory {
      void* address = AllocateBlock(sizeof(Block), alignof(Block));
      ~Memory() {
        if (address != nullptr) FreeBlock(address, sizeof(Block), alignof(Block));
      }
    } memory;
    ResultSlot<R>* block = ::new (memory.address) Block(std::forward<Arguments>(arguments)...);
    memory.address = nullptr;
    return {&kType, block};
  }
};

}  // namespace MN_DETAIL_EXCEPTION_MODE

/// Moves out the result of the routine that has just been awaited, and frees its block.
template <class R>
R TakeChildResult(Run& run) {
  struct Child {
    EndedRoutine routine;
    ~Child() { FreeRoutine(routine); }
  } const child{std::exchange(run.child, {})};
  return std::forward<R>(ResultSlot<R>::In(child.routine.block).box->value);
}

}  // namespace mn::detail
