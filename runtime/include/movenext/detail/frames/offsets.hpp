// Where the members of the runtime's own class templates lie. `offsetof` works in any class that has no
// virtual base, but warns, and GCC forgets a diagnostic pragma that was in a precompiled header.
#pragma once

#if defined(__GNUC__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

#include <cstddef>

namespace mn::detail {

template <class T>
struct OffsetsIn {
  static constexpr std::size_t State() { return offsetof(T, state); }
  static constexpr std::size_t Frame() { return offsetof(T, frame); }
  static constexpr std::size_t PrivateFrame() { return offsetof(T, frame_); }
  static constexpr std::size_t Object() { return offsetof(T, object_); }
  static constexpr std::size_t Copy() { return offsetof(T, copy_); }
  static constexpr std::size_t Filled() { return offsetof(T, filled); }
  static constexpr std::size_t Position() { return offsetof(T, position); }
  static constexpr std::size_t Limit() { return offsetof(T, limit); }
  static constexpr std::size_t Range() { return offsetof(T, range); }
  static constexpr std::size_t Cursor() { return offsetof(T, cursor); }
  static constexpr std::size_t Kept() { return offsetof(T, kept); }
};

}  // namespace mn::detail
