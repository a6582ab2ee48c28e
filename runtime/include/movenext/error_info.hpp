#pragma once

#include <cstddef>
#include <exception>
#include <string_view>

namespace mn {

/// A line of a routine. In native mode the function is unqualified, and there is no file.
struct CodePlace {
  const char* function;  ///< Qualified.
  const char* file;
  int line;
};

/// What Scheduler::OnError is told. Its views are good only during that call.
struct ErrorInfo {
  /// The routines that the exception left, innermost first. The one that threw is at the line where it was
  /// last resumed, and each other at the line where it waited.
  struct Stack {
    const CodePlace* places = nullptr;
    std::size_t count = 0;

    const CodePlace* begin() const noexcept { return places; }
    const CodePlace* end() const noexcept { return places + count; }
    std::size_t size() const noexcept { return count; }
    const CodePlace& operator[](std::size_t index) const noexcept { return places[index]; }
  };

  std::exception_ptr exception;
  std::string_view function;  ///< The unqualified name of the one that was started.
  std::string_view owner;     ///< Empty if it has no name.
  Stack stack;
};

}  // namespace mn
