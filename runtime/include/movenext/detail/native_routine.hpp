// Runs a Routine on the compiler's own coroutines, by making the calls that generated code would make.
#pragma once

#include "../routine.hpp"
#include "config.hpp"

#if MN_DETAIL_NATIVE
#include <coroutine>

namespace mn::detail {

class NativeBody {
 public:
  using Known = void;
  static constexpr Traits kTraits = kNotBytes | kMayRefuse;

  NativeBody(std::coroutine_handle<> handle, FunctionId function) : handle_(handle), function_(function) {}
  NativeBody(const NativeBody&) = delete;
  NativeBody& operator=(const NativeBody&) = delete;
  ~NativeBody() { handle_.destroy(); }

  bool MoveNext() {
    handle_.resume();
    return !handle_.done();
  }
  FunctionId Identify() const { return function_; }
  void List(FieldVisitor& visitor) const {
    visitor.state = kNativeState;
    visitor.Function(function_.name, "", {});
  }

 private:
  std::coroutine_handle<> handle_;
  FunctionId function_;
};

template <class W>
struct NativeYield : std::suspend_always {
  W& wait;
  void await_suspend(std::coroutine_handle<> /*self*/) const { Waiting<void>().Yield(wait); }
  void await_resume() const { Waiting<void>().Rethrow(); }
};

template <class W>
struct NativeAwait : std::suspend_always {
  W& wait;
  void await_suspend(std::coroutine_handle<> /*self*/) const { Waiting<void>().Await(wait); }
  AwaitResult<W> await_resume() const { return Waiting<void>().Result(wait); }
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
    return RoutineAccess::Adopt<R>(RoutineOperations<R, NativeBody>::Make(handle, FunctionId{name, line}));
  }

  std::suspend_always initial_suspend() const noexcept { return {}; }
  std::suspend_always final_suspend() const noexcept { return {}; }
  void unhandled_exception() const noexcept { currentRun->error = std::current_exception(); }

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
