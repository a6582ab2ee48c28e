// How the compiled scheduler reports a failed coroutine, in the exception mode of the program that uses it.
#pragma once

#include <cstdio>
#include <exception>
#include <string_view>
#include <utility>

#include "../lock.hpp"
#include "guarded.hpp"

namespace mn::detail {

/// An owned function object, without the cost of including <functional>.
struct ErrorHandler {
  void* object;
  /// Returns what the handler threw.
  std::exception_ptr (*call)(void* object, std::string_view name, const std::exception_ptr& error) noexcept;
  void (*destroy)(void* object) noexcept;
};

using LockTimeoutMaker = std::exception_ptr (*)(const LockId& id) noexcept;

inline namespace MN_DETAIL_EXCEPTION_MODE {

template <class Function>
ErrorHandler MakeErrorHandler(Function function) {
  return {static_cast<void*>(new Function(std::move(function))),
          [](void* object, std::string_view name, const std::exception_ptr& error) noexcept {
            return Guarded([&] { (*static_cast<Function*>(object))(name, std::exception_ptr(error)); });
          },
          [](void* object) noexcept { delete static_cast<Function*>(object); }};
}

inline void PrintError(std::string_view name, [[maybe_unused]] std::exception_ptr error) {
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
  print("timed out waiting for its lock");
#endif
}

inline std::exception_ptr MakeLockTimeout([[maybe_unused]] const LockId& id) noexcept {
#if MN_DETAIL_EXCEPTIONS
  char text[128] = {};
  id.Text().copy(text, sizeof text - 1);
  return Guarded([&] { Throw<LockTimeout>("timed out waiting for the lock \"", text, "\""); });
#else
  return nullptr;
#endif
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace mn::detail
