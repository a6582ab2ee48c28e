// What passes between a routine, whose type only its own translation unit knows, and the compiled scheduler.
// A routine never begins a wait itself: it leaves a Request in the current Run and suspends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>

#include "../../clock.hpp"
#include "../frames/shape.hpp"
#include "../runtime_copy.hpp"
#include "counted.hpp"

namespace mn::detail {

class Core;
struct Run;

/// A row of one of the scheduler's tables. Row 0 is never used.
using Index = std::uint32_t;
inline constexpr Index kNone = 0;

/// A task's place in a pass, holding all that resuming it needs.
struct Turn {
  void* block = nullptr;
  Index task = kNone;
  Index callee = kNone;  ///< The function to resume, or in the condition pass the condition to ask.
};

/// How the last routine that a `RoutineType::resume` call stepped came back.
enum class Step : std::uint8_t {
  NextFrame,    ///< It yielded `nullptr`, and can keep its turn.
  Interrupted,  ///< It suspended, and the scheduler must look at the request.
  Ended,        ///< It returned, or threw `Run::error`.
};

struct FunctionId {
  const char* name;
  int line;  ///< Tells apart native functions of one name, which share a RoutineType.
};

/// The operations on one kind of block. A block holds a routine's result, then its frame.
struct RoutineType {
  const RuntimeCopy* runtime;
  /// Resumes the turns from `turn` on, while they have the same callee and each gives Step::NextFrame.
  Step (*resume)(Run& run, const Turn* turn, const Turn* end) noexcept;
  void (*destroyFrame)(void* block) noexcept;
  void (*destroyResult)(void* block) noexcept;         ///< Null if that takes no code.
  FunctionId (*identify)(const void* block) noexcept;  ///< Null unless it is native.
  Shape shape;                                         ///< Of the whole block. Its last field is the result.
  std::size_t alignment;
  Traits resultTraits;
  void (*emptyResult)(void* block) noexcept;  ///< Builds a result with no value. Null for `void`.
};

struct RoutineRef {
  const RoutineType* type = nullptr;
  void* block = nullptr;
};

inline FunctionId IdOf(RoutineRef routine) noexcept {
  const RoutineType& type = *routine.type;
  return type.identify != nullptr ? type.identify(routine.block) : FunctionId{type.shape.function, 0};
}

/// Memory from the pool.
struct Allocation {
  void* block = nullptr;
  std::size_t size = 0;
  std::size_t alignment = 0;
};

/// The block of a routine whose frame has been destroyed. It does not name the RoutineType, whose module may
/// have been unloaded while a handle kept a plain result.
struct EndedRoutine : Allocation {
  decltype(RoutineType::destroyResult) destroyResult = nullptr;
  bool isReserved = false;  ///< A snapshot may be restored into it, so the scheduler frees it later.
};

/// Destroys the result and frees the block.
void FreeRoutine(const EndedRoutine& routine) noexcept;
/// Destroys the frame as well.
void DiscardRoutine(RoutineRef routine) noexcept;

/// A wait that a routine, or a branch of a group, asks to begin.
struct Request {
  enum class Kind : std::uint8_t {
    Over,
    NextFrame,
    Frames,     // amount
    Seconds,    // amount
    Realtime,   // amount
    UntilTime,  // amount
    FixedUpdate,
    EndOfFrame,
    TimeSlice,
    Condition,   // object, isOver
    Signal,      // object
    Event,       // object
    Completion,  // object, a CountedRef
    Handle,      // object
    Routine,     // object, a RoutineRef to take
    All,         // object, branchAt, count, gathers
    Any,         // the same
    Timeout,     // the same; an Any whose second branch, a timer, leaves the first its turn in that frame
    Cancel,      // the same; an Any whose first branch, a condition, is asked before each step of the second
  };
  enum class BranchCall : bool {
    Begin,   ///< Gives the branch's request.
    Gather,  ///< Tells the group that the branch is over, with its outcome in the Run.
  };
  /// Both leave an exception in `run.error` and then report the wait as over.
  using IsOver = bool (*)(Run& run, void* object) noexcept;
  using BranchAt = Request (*)(Run& run, void* object, std::size_t index, BranchCall call) noexcept;

  Kind kind = Kind::NextFrame;
  bool gathers = false;  ///< What `co_await` gives depends on the outcomes of the branches.
  Index count = 0;
  void* object = nullptr;
  union {
    double amount = 0;
    IsOver isOver;
    BranchAt branchAt;
  };

  static Request For(Kind kind, double amount) {
    Request request;
    request.kind = kind;
    request.amount = amount;
    return request;
  }

  // The scheduler only hands `object` back to code that knows whether it is const.
  static Request On(Kind kind, const void* object) {
    Request request;
    request.kind = kind;
    request.object = const_cast<void*>(object);
    return request;
  }
};

/// The innermost Run on this thread.
MN_DETAIL_DECLARE_PER_THREAD(Run*, CurrentRun);

/// Exists, on the native stack, whenever a scheduler is running user code.
struct Run {
  explicit Run(Core& scheduler, Index behaviourOwner = kNone) noexcept;
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { innermost = outer; }

  Core& core;
  const Clock* clock;  ///< Null if the time depends on who asks.
  Run*& innermost;     ///< The `CurrentRun()` of the copy of the runtime that made the scheduler.
  Run* const outer;

  // What is running. `turn` points into the frame pass while the routine there may still keep its place.
  const Turn* turn = &ownTurn;
  Turn ownTurn;
  Index root = kNone;  ///< The coroutine, unless `turn` is in the frame pass.
  Index owner;         ///< Whose callback this is, when no coroutine is running.

  // From the routine. Yielding `nullptr` writes nothing.
  bool interrupted = false;
  bool awaits = false;  ///< `co_await` and not `co_yield`.
  Request request;
  int thrownIn = 0;   ///< The state that it was resumed in, if it has thrown.
  RoutineRef handed;  ///< Owned: the child that `request` is for, if the frame does not keep it.

  // To the routine: how its wait came out.
  std::exception_ptr error;
  EndedRoutine child;   ///< Holds the result of an awaited routine.
  CountedRef received;  ///< The Message of an event or a completion.
  Index trail = kNone;  ///< The functions that `error` has left.
  double overshoot = 0;

  // A `co_yield` on a child or a group that reads an event at once still waits a frame, and must lose no
  // value.
  std::size_t readAtDepth = 0;  ///< In how many waits that had not yet suspended.
  Index keeper = kNone;         ///< The task that waits that frame.
};

}  // namespace mn::detail
