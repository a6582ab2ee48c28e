// What the tool, or an editor, sees of a generator before it is lowered: declarations that let Clang check
// the three keywords in any standard. Nothing here is ever compiled to code, but each function has a body,
// since one whose signature names a type with no linkage may not be left undefined.
#pragma once

#include <type_traits>

#include "../elements_of.hpp"
#include "../enumerable.hpp"
#include "../enumerator.hpp"
#include "../machine.hpp"
#include "../scheduler.hpp"

// With -fcoroutines, GCC's library has this in C++17 too, and the program may include it.
#if (__cplusplus > 201703L && __has_include(<coroutine>)) || (defined(__cpp_impl_coroutine) && defined(__GLIBCXX__))
#include <coroutine>
#else
namespace std {
template <class Result, class... Parameters>
struct coroutine_traits {};
template <class Promise = void>
struct coroutine_handle {
  static coroutine_handle from_address(void* /*address*/) noexcept { __builtin_trap(); }
};
}  // namespace std
#endif

namespace mn {

namespace detail {
/// Stands for code that may do anything with `object`, which is what the tool's analyses must take it for.
[[noreturn]] void Unseen(const void* object);
}  // namespace detail

template <class T>
class [[nodiscard]] MN_DETAIL_ABI_TAG("unlowered") Machine {
 public:
  using Generator = Machine;
  using Element = T;
  using iterator = detail::GeneratorIterator<T, Machine*>;

  bool MoveNext() { detail::Unseen(this); }
  std::remove_reference_t<T>& Current() const { detail::Unseen(this); }
  void Dispose() { detail::Unseen(this); }
  void Reset() { detail::Unseen(this); }
  auto Clone() const { return *this; }
  bool CanClone() const { detail::Unseen(this); }
  std::string Describe() const { detail::Unseen(this); }
  iterator begin() { detail::Unseen(this); }
  iterator end() noexcept { detail::Unseen(this); }

 private:
  Machine() = default;
};

namespace detail {

template <class Result = void>
struct ParsedAwaiter {
  bool await_ready() const noexcept { __builtin_trap(); }
  template <class Handle>
  void await_suspend(Handle /*handle*/) const noexcept {
    __builtin_trap();
  }
  Result await_resume() const noexcept { __builtin_trap(); }
};

template <class Result>
struct ParsedPromise {
  Result get_return_object() { __builtin_trap(); }
  ParsedAwaiter<> initial_suspend() noexcept { __builtin_trap(); }
  ParsedAwaiter<> final_suspend() noexcept { __builtin_trap(); }
  void unhandled_exception() noexcept { __builtin_trap(); }
};

template <class Result, class T>
struct ParsedGenerator : ParsedPromise<Result> {
  void return_void() { __builtin_trap(); }
  ParsedAwaiter<> yield_value(
      std::conditional_t<std::is_reference_v<T>, T, std::remove_cv_t<T>>&& /*value*/) {
    __builtin_trap();
  }
  template <bool kCopies = !std::is_reference_v<T>, std::enable_if_t<kCopies, int> = 0>
  ParsedAwaiter<> yield_value(const std::remove_reference_t<T>& /*value*/) {
    __builtin_trap();
  }
  template <class Source, std::size_t = sizeof(Elements<T, ElementsOf<Source>>)>
  ParsedAwaiter<> yield_value(ElementsOf<Source> /*operand*/) {
    __builtin_trap();
  }
  __attribute__((unavailable("this does not convert to the generator's element type"))) ParsedAwaiter<>
  yield_value(...);
  template <class Wait>
  auto await_transform(Wait&& /*wait*/) {
    static_assert(sizeof(Wait) == 0, "co_await is for an mn::Routine alone; an enumerator can only co_yield");
    return ParsedAwaiter<>();
  }
};

template <class R>
struct ParsedWaits : ParsedPromise<Routine<R>> {
  // A deduced result makes Clang check the operand at once, and blame the user's line.
  template <class Wait>
  auto yield_value(Wait&& /*wait*/) {
    static_assert(CheckWait<Wait>());
    return ParsedAwaiter<>();
  }
  template <class Wait>
  auto await_transform(Wait&& /*wait*/) {
    static_assert(CheckWait<Wait>());
    return ParsedAwaiter<AwaitResult<Wait>>();
  }
};

template <class R>
struct ParsedRoutine : ParsedWaits<R> {
  void return_value(R /*value*/) { __builtin_trap(); }
};
template <>
struct ParsedRoutine<void> : ParsedWaits<void> {
  void return_void() { __builtin_trap(); }
};

}  // namespace detail
}  // namespace mn

template <class T, class... Parameters>
struct std::coroutine_traits<mn::Enumerator<T>, Parameters...> {
  using promise_type = mn::detail::ParsedGenerator<mn::Enumerator<T>, T>;
};
template <class T, class... Parameters>
struct std::coroutine_traits<mn::Enumerable<T>, Parameters...> {
  using promise_type = mn::detail::ParsedGenerator<mn::Enumerable<T>, T>;
};
template <class T, class... Parameters>
struct std::coroutine_traits<mn::Machine<T>, Parameters...> {
  using promise_type = mn::detail::ParsedGenerator<mn::Machine<T>, T>;
};
template <class R, class... Parameters>
struct std::coroutine_traits<mn::Routine<R>, Parameters...> {
  using promise_type = mn::detail::ParsedRoutine<R>;
};
