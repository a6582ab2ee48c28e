// Reads the Layout() that the tool writes into every generated class (a "frame"):
//
//     static constexpr auto Layout() {
//       return [](auto& layout) {
//         layout.Function("Open", "door.cpp", {10, 12, 14});     // name, file, the line of each state from 0
//         layout.Local("angle", &Open_Machine::angle, 1, 2);     // live in states 1 to 2; innermost first
//         layout.Parameter("speed", &Open_Machine::speed);
//       };
//     }
//
// Parameters are ordinary members, which the frame's own constructors and destructor handle. Locals are
// scalars or raw storage, so whoever owns a frame calls DestroyLocals before destroying it.
//
// The other calls of a LayoutReader give what copying needs to know and cannot learn from a field's type.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace mn::detail {

/// The values of a frame's `state`. From 1 up it is suspended at that yield.
inline constexpr int kNotStarted = 0;
inline constexpr int kRunning = -1;
inline constexpr int kFinished = -2;

/// Generated code hands over a function that makes its frame, so that the frame is built where it will stay
/// and never needs room on the native stack.
template <class Make>
using FrameFrom = decltype(std::declval<Make&>()());

/// Whether a field is storage whose content must be destroyed by hand.
template <class Field, class = void>
inline constexpr bool kNeedsDestroy = false;
template <class Field>
inline constexpr bool kNeedsDestroy<Field, std::enable_if_t<Field::kHoldsDestructor>> = true;

/// An address that a frame holds where it cannot be found or cannot be followed.
enum class Loan : unsigned char {
  HiddenAddress,  ///< Of a local, inside something like a std::function.
  HiddenBuffer,   ///< The same, of memory that a local owns.
  SealedBuffer,   ///< In plain sight, but into memory that a sealed class owns.
};

enum class ClassKind : unsigned char {
  Copyable,
  Sealed,      ///< Copyable, and owns memory that cannot be found from outside it.
  Uncopyable,  ///< Whatever its copy constructor claims.
};

/// A reader of layouts derives from this and hides the calls that it cares about.
struct LayoutReader {
  constexpr void Function(const char* /*name*/, const char* /*file*/, std::initializer_list<int> /*lines*/) {}
  template <class Member>
  constexpr void Local(const char* /*name*/, Member /*field*/, int /*first*/, int /*last*/) {}
  template <class Member>
  constexpr void Parameter(const char* /*name*/, Member /*field*/) {}
  /// The field for `this`.
  template <class Member>
  constexpr void Self(Member /*field*/) {}

  /// Without this, no field ever holds the address of another.
  constexpr void PointsInside() {}
  /// In these states `holder` may have such an address of one of the frame's own fields.
  constexpr void Borrows(const char* /*holder*/, Loan /*loan*/, int /*first*/, int /*last*/) {}
  /// The same, of whatever the parameter `source` points to.
  template <class Member>
  constexpr void Borrows(const char* /*holder*/, Loan /*loan*/, int /*first*/, int /*last*/,
                         Member /*source*/) {}

  // A class in some field goes by its bare name, which is empty for a closure, since its full name may be
  // impossible to spell. Unless `size` is 0, it must also have that size.

  /// It is copied member by member, and a structured binding gives all the members.
  constexpr void OpenClass(const char* /*name*/, int /*members*/, std::size_t /*size*/ = 0) {}
  /// `words` has a letter for each pointer-sized part, up to the last that holds an address: `p` for a
  /// pointer, `r` for a reference, `?` for what may be an address but cannot be changed, and `.` for the
  /// rest.
  constexpr void ClosedClass(const char* /*name*/, ClassKind /*kind*/, std::size_t /*size*/ = 0,
                             const char* /*words*/ = "") {}
};

template <class Frame, class Reader>
constexpr Reader ReadLayout(Reader reader) {
  Frame::Layout()(reader);
  return reader;
}

/// Whether a field holds the progress of a `co_yield ElementsOf(...)` that can hand over a child.
template <class Field, class = void>
inline constexpr bool kDelegates = false;
template <class Field>
inline constexpr bool kDelegates<Field, std::enable_if_t<Field::Content::kDelegatesToChild>> = true;

/// The facts that every frame is asked for, gathered in one reading.
struct Outline : LayoutReader {
  const char* name = "";  ///< Unqualified.
  bool delegates = false;
  bool pointsInside = false;
  bool hasClasses = false;

  constexpr void Function(const char* function, const char* /*file*/, std::initializer_list<int> /*lines*/) {
    name = function;
  }
  template <class Field, class Owner>
  constexpr void Local(const char* /*name*/, Field Owner::* /*field*/, int /*first*/, int /*last*/) {
    delegates = delegates || kDelegates<Field>;
  }
  constexpr void PointsInside() { pointsInside = true; }
  constexpr void OpenClass(const char* /*name*/, int /*members*/, std::size_t /*size*/ = 0) {
    hasClasses = true;
  }
  constexpr void ClosedClass(const char* /*name*/, ClassKind /*kind*/, std::size_t /*size*/ = 0,
                             const char* /*words*/ = "") {
    hasClasses = true;
  }
};

template <class Frame>
inline constexpr Outline kOutline = ReadLayout<Frame>(Outline{});

template <class Frame>
struct LocalDestroyer : LayoutReader {
  Frame& frame;
  int state;

  template <class Field, class Owner>
  void Local(const char* /*name*/, Field Owner::* field, int first, int last) {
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
