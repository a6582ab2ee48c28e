// How the compiled scheduler reports a failed coroutine, in the exception mode of the program that uses it.
#pragma once

#include <exception>
#include <string_view>
#include <type_traits>
#include <utility>

#include "../error_info.hpp"
#include "../lock.hpp"
#include "guarded.hpp"

namespace mn::detail {

/// A function object with counted owners, without the cost of including <functional> or <memory>.
struct ErrorHandler {
  /// Returns what the handler threw.
  std::exception_ptr (*call)(ErrorHandler& self, const ErrorInfo& info) noexcept;
  void (*destroy)(ErrorHandler& self) noexcept;
  int owners = 1;
};

/// Without exceptions only two things fail a coroutine, and only the standard library throws.
inline const char* FailureWithoutExceptions(const std::exception_ptr& error) {
  return error ? "ran out of memory" : "timed out waiting for its lock";
}

/// To standard error.
void PrintFailure(const ErrorInfo& info, const char* what) noexcept;

using LockTimeoutMaker = std::exception_ptr (*)(std::string_view id) noexcept;

inline namespace MN_DETAIL_EXCEPTION_MODE {

template <class Function>
struct HandlerOf : ErrorHandler {
  explicit HandlerOf(Function given) : ErrorHandler{&Call, &Destroy}, function(std::move(given)) {}

  static std::exception_ptr Call(ErrorHandler& self, const ErrorInfo& info) noexcept {
    Function& handler = static_cast<HandlerOf&>(self).function;
    return Guarded([&] {
      if constexpr (std::is_invocable_v<Function&, std::string_view&, std::exception_ptr>) {
        std::string_view name = info.function;
        handler(name, std::exception_ptr(info.exception));
      } else {
        handler(info);
      }
    });
  }
  static void Destroy(ErrorHandler& self) noexcept { delete &static_cast<HandlerOf&>(self); }

  Function function;
};

inline void PrintError(const ErrorInfo& info) {
  const auto print = [&info](const char* what) { PrintFailure(info, what); };
#if MN_DETAIL_EXCEPTIONS
  try {
    RethrowIfAny(info.exception);
  } catch (const std::exception& exception) {
    print(exception.what());
  } catch (...) {
    print("an exception that is not a std::exception");
  }
#else
  print(FailureWithoutExceptions(info.exception));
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
