// Where the members of the runtime's own class templates lie. `offsetof` works in any class that has no
// virtual base, but warns, and GCC forgets a diagnostic pragma that was in a precompiled header. The
// builtin is a constant even where the C library's macro, as Microsoft's, is a cast.
#pragma once

#if (defined(__GNUC__) || defined(__clang__)) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

#include <cstddef>

namespace mn::detail {

template <class T>
struct OffsetsIn {
  static constexpr std::size_t State() { return __builtin_offsetof(T, state); }
  static constexpr std::size_t Frame() { return __builtin_offsetof(T, frame); }
  static constexpr std::size_t PrivateFrame() { return __builtin_offsetof(T, frame_); }
  static constexpr std::size_t Object() { return __builtin_offsetof(T, object_); }
  static constexpr std::size_t Copy() { return __builtin_offsetof(T, copy_); }
  static constexpr std::size_t Filled() { return __builtin_offsetof(T, filled); }
  static constexpr std::size_t Position() { return __builtin_offsetof(T, position); }
  static constexpr std::size_t Limit() { return __builtin_offsetof(T, limit); }
  static constexpr std::size_t Range() { return __builtin_offsetof(T, range); }
  static constexpr std::size_t Cursor() { return __builtin_offsetof(T, cursor); }
  static constexpr std::size_t Kept() { return __builtin_offsetof(T, kept); }
};

}  // namespace mn::detail
