// The errors that the library reports. With -fno-exceptions each prints its message and aborts.
#pragma once

#include <cstddef>
#include <exception>
#include <initializer_list>

#include "detail/config.hpp"

#if !MN_DETAIL_EXCEPTIONS
#include <cstdio>
#include <cstdlib>
#if defined(__NEWLIB__)
#include <unistd.h>
#endif
#endif

namespace mn {

/// The base of every library error. It holds its message itself, so reporting one needs no heap.
class MN_DETAIL_VISIBLE Error : public std::exception {
 public:
  explicit Error(const char* message) noexcept : Error({message}) {}

  /// Joins `parts` into the message, which is cut at 255 bytes.
  explicit Error(std::initializer_list<const char*> parts) noexcept {
    std::size_t length = 0;
    for (const char* part : parts) {
      while (*part != '\0' && length + 1 < sizeof message_) message_[length++] = *part++;
    }
  }

  const char* what() const noexcept override { return message_; }

 private:
  char message_[256] = {};
};

/// A call that the object's present state does not allow.
class MN_DETAIL_VISIBLE InvalidOperation : public Error {
 public:
  using Error::Error;
};

/// A call that this kind of object never allows.
class MN_DETAIL_VISIBLE NotSupported : public Error {
 public:
  using Error::Error;
};

namespace detail {
inline namespace MN_DETAIL_EXCEPTION_MODE {

/// Throws an `E` whose message is `parts` joined.
template <class E, class... Parts>
[[noreturn]] MN_DETAIL_COLD void Throw(const Parts*... parts) {
#if MN_DETAIL_EXCEPTIONS
  throw E({parts...});
#elif defined(__NEWLIB__)
  // On bare metal, stdio, abort() and an Error's virtual destructor would each link the heap in.
  for (const char* part : {parts..., "\n"}) static_cast<void>(::write(2, part, __builtin_strlen(part)));
  __builtin_trap();
#else
  std::fputs(E({parts...}).what(), stderr);
  std::fputc('\n', stderr);
  std::abort();
#endif
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace detail
}  // namespace mn
