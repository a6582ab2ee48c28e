// The facts that Describe() prints, as data for an in-game inspector. movenext.hpp does not include this.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "enumerator.hpp"
#include "machine.hpp"
#include "scheduler.hpp"

namespace mn {

struct LocalInfo {
  std::string name;
  std::string type;
  std::string value;  ///< Empty for a type that cannot be printed.
};

enum class WaitingFor : std::uint8_t {
  Nothing,  ///< It is a generator, or is running.
  Frames,
  Seconds,
  RealtimeSeconds,
  FixedUpdate,
  EndOfFrame,
  Condition,
  Signal,
  Coroutine,
  Lock,
  Child,    ///< The routine on the next row.
  All,      ///< The rows that are one level deeper.
  Any,      ///< The same, as for WhenAny, Race, WithTimeout and CancelIf.
  ItsTurn,  ///< Its wait is over, and it resumes in the next condition pass.
  Event,
  Completion,
};

/// One row of a stack: a function, or a branch of a group that is only a wait.
struct FrameInfo {
  int depth = 0;         ///< Its caller is the nearest row before it that is one less deep.
  std::string function;  ///< Unqualified, and empty for a mere wait.
  std::string file;
  int line = 0;   ///< Where it is suspended, or else where it is defined. 0 for a native coroutine.
  int state = 0;  ///< 0 before it starts, from 1 up when suspended, -1 while it runs and -2 after its end.
  WaitingFor wait = WaitingFor::Nothing;
  double remaining = 0;   ///< Frames or seconds, and for a lock the seconds until it times out.
  std::string waitingOn;  ///< The id of a lock, or the function of a coroutine.
  /// The parameters, then the locals that the frame keeps, outermost first. None under MN_NO_LOCAL_NAMES.
  std::vector<LocalInfo> locals;
};

struct CoroutineInfo {
  Status status = Status::Stopped;
  std::vector<FrameInfo> stack;  ///< Callers first. Empty once it has ended.
  std::string owner;             ///< Empty if it has no name.
};

namespace detail {

std::vector<FrameInfo> InspectBlocks(const Block* root, GuardedPrint print);
std::vector<FrameInfo> InspectFrame(const Shape& shape, const void* frame, GuardedPrint print);

struct Inspection {
  static CoroutineInfo Of(const Handle& coroutine, GuardedPrint print);
  static std::vector<CoroutineInfo> Of(const Scheduler& scheduler, GuardedPrint print);
};

}  // namespace detail

/// A generator's stack: itself, then the generators that it holds or has delegated to.
template <class T>
std::vector<FrameInfo> Inspect(const Enumerator<T>& generator) {
  return detail::InspectBlocks(detail::BlockAccess::Of(generator), &detail::PrintGuarded);
}

template <class T, class Frame>
std::vector<FrameInfo> Inspect(const detail::MachineOf<T, Frame>& generator) {
  return detail::InspectFrame(detail::kFrameShape<Frame>, detail::MachineAccess::FrameOf(generator),
                              &detail::PrintGuarded);
}

#if defined(MN_PARSE_ONLY)
template <class T>
std::vector<FrameInfo> Inspect(const Machine<T>& generator);
#endif

template <class R>
CoroutineInfo Inspect(const Coroutine<R>& coroutine) {
  return detail::Inspection::Of(coroutine, &detail::PrintGuarded);
}

/// The coroutines that have not ended, in start order.
inline std::vector<CoroutineInfo> Inspect(const Scheduler& scheduler) {
  return detail::Inspection::Of(scheduler, &detail::PrintGuarded);
}

}  // namespace mn
