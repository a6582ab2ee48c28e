// Runs a Routine on the compiler's own coroutines, by making the calls that generated code would make.
#pragma once

#include "../../routine.hpp"
#include "../config.hpp"

#if MN_DETAIL_NATIVE
#include <coroutine>

namespace mn::detail {

class NativeFrame {
 public:
  NativeFrame(std::coroutine_handle<> handle, FunctionId id) : function(id), handle_(handle) {}
  NativeFrame(const NativeFrame&) = delete;
  NativeFrame& operator=(const NativeFrame&) = delete;
  ~NativeFrame() { handle_.destroy(); }

  bool MoveNext() {
    handle_.resume();
    return !handle_.done();
  }

  const FunctionId function;

 private:
  std::coroutine_handle<> handle_;
};

template <class W>
struct NativeYield : std::suspend_always {
  W& wait;
  void await_suspend(std::coroutine_handle<> /*self*/) const { Waiting<void>().YieldOn(wait); }
  void await_resume() const { Waiting<void>().Rethrow(); }
};

template <class W>
struct NativeAwait : std::suspend_always {
  W& wait;
  void await_suspend(std::coroutine_handle<> /*self*/) const { Waiting<void>().Await(wait); }
  AwaitResult<W> await_resume() const { return Waiting<void>().Result(static_cast<W&&>(wait)); }
};

template <class R>
struct NativeReturn {
  void return_value(R value) const { Waiting<R>().Return(std::forward<R>(value)); }
};

template <>
struct NativeReturn<void> {
  void return_void() const {}
};

template <class R>
struct RoutinePromise : NativeReturn<R> {
  // The compiler does not say how the frame must be aligned, so it gets the most that the pool gives.
  static void* operator new(std::size_t size) { return AllocateBlock(size, kPoolAlignment); }
  static void operator delete(void* frame, std::size_t size) noexcept {
    FreeBlock(frame, size, kPoolAlignment);
  }

  // Default arguments are evaluated in the caller, which here is the user's function.
  Routine<R> get_return_object(const char* name = __builtin_FUNCTION(), int line = __builtin_LINE()) {
    const auto handle = std::coroutine_handle<RoutinePromise>::from_promise(*this);
    return {std::in_place, [&] { return NativeFrame(handle, {name, line}); }};
  }

  std::suspend_always initial_suspend() const noexcept { return {}; }
  std::suspend_always final_suspend() const noexcept { return {}; }
  void unhandled_exception() const noexcept { CurrentRun()->error = std::current_exception(); }

  template <class W>
  NativeYield<W> yield_value(W&& wait) const {
    static_assert(CheckWait<W>());
    return {{}, wait};
  }

  template <class W>
  NativeAwait<W> await_transform(W&& wait) const {
    static_assert(CheckWait<W>());
    return {{}, wait};
  }
};

}  // namespace mn::detail

template <class R, class... Parameters>
struct std::coroutine_traits<mn::Routine<R>, Parameters...> {
  using promise_type = mn::detail::RoutinePromise<R>;
};
#endif
