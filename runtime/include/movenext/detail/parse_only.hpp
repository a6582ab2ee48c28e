// What the tool, or an editor, sees of a generator before it is lowered: declarations that let Clang check
// the three keywords in any standard. Nothing here is ever compiled to code.
#pragma once

#include <type_traits>

#include "../elements_of.hpp"
#include "../enumerable.hpp"
#include "../enumerator.hpp"
#include "../machine.hpp"
#include "../scheduler.hpp"

#if __cplusplus > 201703L
#include <coroutine>
#else
namespace std {
template <class Result, class... Parameters>
struct coroutine_traits {};
template <class Promise = void>
struct coroutine_handle {
  static coroutine_handle from_address(void* address) noexcept;
};
}  // namespace std
#endif

namespace mn {

template <class T>
class [[nodiscard]] MN_DETAIL_ABI_TAG("unlowered") Machine {
 public:
  using Generator = Machine;
  using Element = T;
  using iterator = detail::GeneratorIterator<T, Machine*>;

  bool MoveNext();
  std::remove_reference_t<T>& Current() const;
  void Dispose();
  void Reset();
  auto Clone() const { return *this; }
  bool CanClone() const;
  std::string Describe() const;
  iterator begin();
  iterator end() noexcept;

 private:
  Machine() = default;
};

namespace detail {

template <class Result = void>
struct ParsedAwaiter {
  bool await_ready() const noexcept;
  template <class Handle>
  void await_suspend(Handle handle) const noexcept;
  Result await_resume() const noexcept;
};

template <class Result>
struct ParsedPromise {
  Result get_return_object();
  ParsedAwaiter<> initial_suspend() noexcept;
  ParsedAwaiter<> final_suspend() noexcept;
  void unhandled_exception() noexcept;
};

template <class Result, class T>
struct ParsedGenerator : ParsedPromise<Result> {
  void return_void();
  ParsedAwaiter<> yield_value(std::conditional_t<std::is_reference_v<T>, T, std::remove_cv_t<T>>&& value);
  template <bool kCopies = !std::is_reference_v<T>, std::enable_if_t<kCopies, int> = 0>
  ParsedAwaiter<> yield_value(const std::remove_reference_t<T>& value);
  template <class Source, std::size_t = sizeof(Elements<T, ElementsOf<Source>>)>
  ParsedAwaiter<> yield_value(ElementsOf<Source> operand);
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
  void return_value(R value);
};
template <>
struct ParsedRoutine<void> : ParsedWaits<void> {
  void return_void();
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
