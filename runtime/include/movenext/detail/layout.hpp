// Reads the Layout() that the tool writes into every generated class (a "frame"):
//
//     static constexpr auto Layout() {
//       return [](auto& layout) {
//         layout.Function("Open", "door.cpp", {12, 14});         // name, file, the line of each state
//         layout.Local("angle", &Open_Machine::angle, 1, 2);     // live in states 1 to 2; innermost first
//         layout.Parameter("speed", &Open_Machine::speed);
//       };
//     }
//
// Parameters are ordinary members, which the frame's own constructors and destructor handle. Locals are
// scalars or raw storage, so whoever owns a frame calls DestroyLocals before destroying it.
#pragma once

#include <initializer_list>
#include <type_traits>

namespace mn::detail {

/// The values of a frame's `state`. From 1 up it is suspended at that yield.
inline constexpr int kNotStarted = 0;
inline constexpr int kRunning = -1;
inline constexpr int kFinished = -2;

template <class T, class = void>
inline constexpr bool kIsFrame = false;
template <class T>
inline constexpr bool kIsFrame<T, std::void_t<decltype(T::Layout()), decltype(T::state)>> = true;

/// Whether a field is storage whose content must be destroyed by hand.
template <class Field, class = void>
inline constexpr bool kNeedsDestroy = false;
template <class Field>
inline constexpr bool kNeedsDestroy<Field, std::enable_if_t<Field::kHoldsDestructor>> = true;

/// A reader of layouts derives from this and hides the calls that it cares about.
struct LayoutReader {
  constexpr void Function(const char* /*name*/, const char* /*file*/, std::initializer_list<int> /*lines*/) {}
  template <class... Facts>
  constexpr void Local(const Facts&... /*facts*/) {}
  template <class... Facts>
  constexpr void Parameter(const Facts&... /*facts*/) {}
};

template <class Frame, class Reader>
constexpr Reader ReadLayout(Reader reader) {
  Frame::Layout()(reader);
  return reader;
}

struct NameReader : LayoutReader {
  const char* name = "";
  constexpr void Function(const char* function, const char* /*file*/, std::initializer_list<int> /*lines*/) {
    name = function;
  }
};

/// The unqualified name of the function that `Frame` was made from.
template <class Frame>
inline constexpr const char* kFunctionName = ReadLayout<Frame>(NameReader{}).name;

template <class Frame>
struct LocalDestroyer : LayoutReader {
  Frame& frame;
  int state;

  template <class Field, class Owner, class... Facts>
  void Local(const char* /*name*/, Field Owner::*field, int first, int last, Facts... /*facts*/) {
    if constexpr (kNeedsDestroy<Field>) {
      if (first <= state && state <= last) (frame.*field).Destroy();
    }
  }
};

/// Destroys the live locals, innermost first, and leaves the frame finished.
template <class Frame>
void DestroyLocals(Frame& frame) {
  const int state = frame.state;
  frame.state = kRunning;
  if (state > kNotStarted) ReadLayout<Frame>(LocalDestroyer<Frame>{{}, frame, state});
  frame.state = kFinished;
}

}  // namespace mn::detail
