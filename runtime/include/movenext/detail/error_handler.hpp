// How the compiled scheduler reports a failed coroutine, in the exception mode of the program that uses it.
#pragma once

#include <cstdio>
#include <exception>
#include <string_view>
#include <utility>

#include "../lock.hpp"
#include "guarded.hpp"

namespace mn::detail {

/// A function object with counted owners, without the cost of including <functional> or <memory>.
struct ErrorHandler {
  /// Returns what the handler threw.
  std::exception_ptr (*call)(ErrorHandler& self, std::string_view name,
                             const std::exception_ptr& error) noexcept;
  void (*destroy)(ErrorHandler& self) noexcept;
  int owners = 1;
};

/// Without exceptions only two things fail a coroutine, and only the standard library throws.
inline const char* FailureWithoutExceptions(const std::exception_ptr& error) {
  return error ? "ran out of memory" : "timed out waiting for its lock";
}

using LockTimeoutMaker = std::exception_ptr (*)(std::string_view id) noexcept;

inline namespace MN_DETAIL_EXCEPTION_MODE {

template <class Function>
struct HandlerOf : ErrorHandler {
  explicit HandlerOf(Function given) : ErrorHandler{&Call, &Destroy}, function(std::move(given)) {}

  static std::exception_ptr Call(ErrorHandler& self, std::string_view name,
                                 const std::exception_ptr& error) noexcept {
    return Guarded([&] { static_cast<HandlerOf&>(self).function(name, std::exception_ptr(error)); });
  }
  static void Destroy(ErrorHandler& self) noexcept { delete &static_cast<HandlerOf&>(self); }

  Function function;
};

inline void PrintError(std::string_view name, std::exception_ptr error) {
  const auto print = [name](const char* what) {
    std::fprintf(stderr, "coroutine %.*s failed: %s\n", static_cast<int>(name.size()), name.data(), what);
  };
#if MN_DETAIL_EXCEPTIONS
  try {
    RethrowIfAny(std::move(error));
  } catch (const std::exception& exception) {
    print(exception.what());
  } catch (...) {
    print("an exception that is not a std::exception");
  }
#else
  print(FailureWithoutExceptions(error));
#endif
}

inline std::exception_ptr MakeLockTimeout([[maybe_unused]] std::string_view id) noexcept {
#if MN_DETAIL_EXCEPTIONS
  char text[128] = {};
  id.copy(text, sizeof text - 1);
  return Guarded([&] { Throw<LockTimeout>("timed out waiting for the lock \"", text, "\""); });
#else
  return nullptr;
#endif
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
