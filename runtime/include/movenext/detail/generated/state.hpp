// What the runtime asks of a generated class, or "frame", besides its MoveNext() and its FrameTable().
//
// Parameters are ordinary members, which the frame's own constructors and destructor handle. Locals are
// scalars or raw storage, so whoever owns a frame calls DestroyLocals before destroying it.
#pragma once

#include <type_traits>
#include <utility>

#include "../config.hpp"

namespace mn::detail {

/// The values of a frame's `state`. From 1 up it is suspended at that yield.
inline constexpr int kNotStarted = 0;
inline constexpr int kRunning = -1;
inline constexpr int kFinished = -2;
/// What a native coroutine reports, having no fields to list.
inline constexpr int kNativeState = -3;

/// Generated code hands over a function that makes its frame, so that the frame is built where it will stay
/// and never needs room on the native stack.
template <class Make>
using FrameFrom = decltype(std::declval<Make&>()());

template <class Frame, class = void>
inline constexpr bool kDestroysLocals = false;
template <class Frame>
inline constexpr bool kDestroysLocals<Frame, decltype(std::declval<Frame&>().DestroyLocals(0))> = true;

/// Destroys the live locals, innermost first, and leaves the frame finished.
template <class Frame>
MN_DETAIL_INLINE void DestroyLocals(Frame& frame) {
  if constexpr (kDestroysLocals<Frame>) {
    const int state = frame.state;
    frame.state = kRunning;
    if (state > kNotStarted) frame.DestroyLocals(state);
  }
  frame.state = kFinished;
}

}  // namespace mn::detail
