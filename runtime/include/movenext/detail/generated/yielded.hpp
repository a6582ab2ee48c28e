// A generator's `current`, and the one step that every owner of a frame takes.
#pragma once

#include <type_traits>
#include <utility>

#include "../../errors.hpp"
#include "state.hpp"
#include "storage.hpp"

namespace mn::detail {

/// The value last yielded. A scalar needs none of this and is a plain field.
template <class T>
struct Yielded {
  using Value = std::remove_cv_t<T>;
  static constexpr bool kHoldsDestructor = Slot<Value>::kHoldsDestructor;

  MN_DETAIL_INLINE void Set(Value&& value) { Built(::new (slot.Raw()) Value(static_cast<Value&&>(value))); }
  MN_DETAIL_INLINE void Set(const Value& value) { Built(::new (slot.Raw()) Value(value)); }
  MN_DETAIL_INLINE T& Get() noexcept { return *slot; }
  MN_DETAIL_INLINE void Clear() noexcept {
    if constexpr (kHoldsDestructor) slot.Destroy();
  }
  MN_DETAIL_INLINE void Built([[maybe_unused]] const void* value) noexcept {
    if constexpr (kHoldsDestructor) slot.Filled(value);
  }

  std::conditional_t<kHoldsDestructor, MaybeSlot<Value>, Slot<Value>> slot;
};

/// GCC warns of any `new` of an initializer_list, even one whose array the frame keeps.
template <class T>
struct Yielded<std::initializer_list<T>> {
  MN_DETAIL_INLINE void Set(std::initializer_list<T> value) noexcept {
    ::new (slot.Raw()) Array<std::initializer_list<T>>{value};
  }
  MN_DETAIL_INLINE std::initializer_list<T>& Get() noexcept { return *slot; }
  MN_DETAIL_INLINE void Clear() noexcept {}

  Slot<std::initializer_list<T>> slot;
};

template <class Reference>
struct YieldedReference {
  MN_DETAIL_INLINE void Set(Reference value) noexcept { slot.Bind(static_cast<Reference>(value)); }
  MN_DETAIL_INLINE std::remove_reference_t<Reference>& Get() noexcept { return *slot; }
  MN_DETAIL_INLINE void Clear() noexcept {}

  Slot<Reference> slot;
};

template <class T>
struct Yielded<T&> : YieldedReference<T&> {};
template <class T>
struct Yielded<T&&> : YieldedReference<T&&> {};

template <class Current>
MN_DETAIL_INLINE auto& ValueOf(Current& current) noexcept {
  if constexpr (std::is_scalar_v<Current>) {
    return current;
  } else {
    return current.Get();
  }
}

template <class Current, class Value>
MN_DETAIL_INLINE void SetCurrent(Current& current, Value&& value) {
  if constexpr (std::is_scalar_v<Current>) {
    current = static_cast<Current>(std::forward<Value>(value));
  } else {
    current.Set(std::forward<Value>(value));
  }
}

template <class Current>
MN_DETAIL_INLINE void ClearCurrent([[maybe_unused]] Current& current) noexcept {
  if constexpr (!std::is_scalar_v<Current>) current.Clear();
}

inline constexpr const char* kReentered = "MoveNext() was called from inside the generator's own body";
inline constexpr const char* kDisposedWhileRunning =
    "Dispose() was called from inside the generator's own body";
inline constexpr const char* kNoCurrent = "Current() needs a MoveNext() that returned true";
inline constexpr const char* kNoReset = "a generator cannot be Reset(); call its function again";

/// Ends a frame that an exception is leaving.
template <class Frame>
struct EndOnException {
  Frame* frame;
  MN_DETAIL_INLINE ~EndOnException() {
    if (frame != nullptr) {
      detail::ClearCurrent(frame->current);
      frame->state = kFinished;
    }
  }
};

template <class Frame>
inline constexpr int kStatesOf = std::extent_v<decltype(Frame::FrameTable().lines)>;

/// Runs `frame` to its next yield.
template <class Frame>
MN_DETAIL_INLINE bool Advance(Frame& frame) {
  // Nearly every call resumes a yield. Told so, and told how many there are, a compiler leaves one test here
  // and none in the switch of a frame that has a single yield.
  if (MN_DETAIL_UNLIKELY(frame.state <= kNotStarted)) {
    if (frame.state == kRunning) Throw<InvalidOperation>(kReentered);
    if (frame.state != kNotStarted) return false;
  }
  MN_DETAIL_ASSUME(frame.state < kStatesOf<Frame>);
  // The old value may refer to locals, so it goes before they can.
  if constexpr (!std::is_scalar_v<decltype(frame.current)>) {
    const int state = frame.state;
    frame.state = kRunning;
    frame.current.Clear();
    frame.state = state;
  }
  EndOnException<Frame> ender{&frame};
  const bool suspended = frame.MoveNext();
  ender.frame = nullptr;
  return suspended;
}

/// Destroys all that `frame` holds but its parameters.
template <class Frame>
void Abandon(Frame& frame) {
  detail::ClearCurrent(frame.current);
  detail::DestroyLocals(frame);
}

}  // namespace mn::detail
