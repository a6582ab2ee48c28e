// Native mode: Enumerator, Enumerable and Machine on the compiler's own coroutines.
#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <type_traits>
#include <utility>

#include "../../elements_of.hpp"
#include "../../enumerable.hpp"
#include "../../enumerator.hpp"
#include "../../machine.hpp"
#include "../block.hpp"
#include "../generated/yielded.hpp"

namespace mn {

template <class T>
class [[nodiscard]] MN_DETAIL_ABI_TAG("unlowered") Machine : public Enumerator<T> {
 private:
  template <class Result, class Element>
  friend class detail::NativeGenerator;

  explicit Machine(Enumerator<T> native) : Enumerator<T>(std::move(native)) {}
};

namespace detail {

/// The block of a native coroutine. It is apart from the coroutine's frame so that it outlives a dispose.
template <class T>
struct NativeBlock : Block {
  explicit NativeBlock(std::coroutine_handle<> coroutine)
      : Block{&StepNested<&Resume, &State>, &kOperations}, handle(coroutine) {}

  static Resumed Resume(Block& block) {
    auto& self = static_cast<NativeBlock&>(block);
    const Running running(self.isRunning);
    self.yielded.Clear();
    if (self.handle.done()) return {};
    if (self.pull == nullptr || !self.pull(self.source)) {
      self.handle.resume();
      if (self.error) std::rethrow_exception(std::exchange(self.error, nullptr));
      if (self.handle.done()) return {};
      if (self.delegation != nullptr) return {nullptr, std::exchange(self.delegation, nullptr)};
    }
    return {detail::ErasedAddressOf(self.yielded.Get()), nullptr};
  }

  static int State(const Block& block) {
    return static_cast<const NativeBlock&>(block).isRunning ? kRunning : kNativeState;
  }

  static void Dispose(Block& block) {
    auto& self = static_cast<NativeBlock&>(block);
    self.yielded.Clear();
    if (self.handle) std::exchange(self.handle, nullptr).destroy();
  }

  static void Release(Block& block) {
    Dispose(block);
    detail::DeletePooled(&static_cast<NativeBlock&>(block));
  }

  static constexpr BlockOperations kOperations{&StepNested<&Resume, &State>,
                                               &StepNested<&Resume, &State>,
                                               &State,
                                               &Dispose,
                                               &Release,
                                               nullptr,
                                               nullptr,
                                               {kOfNativeFrame, sizeof(Block)},
                                               1};

  std::coroutine_handle<> handle;
  Yielded<T> yielded{};
  std::exception_ptr error;
  Delegation* delegation = nullptr;
  /// While a range is being yielded: fetches its next element from `source`.
  bool (*pull)(void* source) = nullptr;
  void* source = nullptr;
  bool isRunning = false;
};

template <class T, class Progress>
class ElementsAwaiter {
 public:
  template <class Operand>
  ElementsAwaiter(NativeBlock<T>& block, Operand operand) : block_(block), progress_(operand) {}

  bool await_ready() { return !progress_.Next(block_.yielded); }

  void await_suspend(std::coroutine_handle<> /*handle*/) {
    if constexpr (kDelegated) {
      block_.delegation = &progress_.delegation;
    } else {
      block_.pull = &Pull;
      block_.source = this;
    }
  }

  void await_resume() {
    block_.pull = nullptr;
    if constexpr (kDelegated) progress_.Next(block_.yielded);
    if (error_) std::rethrow_exception(error_);
  }

 private:
  static constexpr bool kDelegated = std::is_same_v<Progress, DelegatedElements<T>>;

  static bool Pull(void* source) {
    auto& self = *static_cast<ElementsAwaiter*>(source);
#if MN_DETAIL_EXCEPTIONS
    try {
      return self.progress_.Next(self.block_.yielded);
    } catch (...) {
      self.error_ = std::current_exception();
      return false;
    }
#else
    return self.progress_.Next(self.block_.yielded);
#endif
  }

  NativeBlock<T>& block_;
  Progress progress_;
  std::exception_ptr error_;
};

/// The promise type.
template <class Result, class T>
class NativeGenerator {
 public:
  using Value = std::conditional_t<std::is_reference_v<T>, T, std::remove_cv_t<T>>;

  NativeGenerator() = default;

  Result get_return_object() {
    block_ = NewPooled<NativeBlock<T>>(std::coroutine_handle<NativeGenerator>::from_promise(*this));
    return Result(BlockAccess::Adopt<T>(block_));
  }
  std::suspend_always initial_suspend() const noexcept { return {}; }
  std::suspend_always final_suspend() const noexcept { return {}; }
  void return_void() const noexcept {}
  void unhandled_exception() noexcept { block_->error = std::current_exception(); }
  void await_transform() = delete;  // co_await is for a Routine alone.

  std::suspend_always yield_value(Value&& value) {
    block_->yielded.Set(static_cast<Value&&>(value));
    return {};
  }
  std::suspend_always yield_value(const std::remove_reference_t<T>& value)
    requires(!std::is_reference_v<T>)
  {
    block_->yielded.Set(value);
    return {};
  }
  template <class Source>
  auto yield_value(ElementsOf<Source> operand) {
    using Progress =
        std::conditional_t<std::is_same_v<Result, Machine<T>>, InlineElements<T, ElementsOf<Source>>,
                           NestedElements<T, ElementsOf<Source>>>;
    return ElementsAwaiter<T, Progress>(*block_, operand);
  }

 private:
  NativeBlock<T>* block_ = nullptr;
};

}  // namespace detail
}  // namespace mn

template <class T, class... Parameters>
struct std::coroutine_traits<mn::Enumerator<T>, Parameters...> {
  using promise_type = mn::detail::NativeGenerator<mn::Enumerator<T>, T>;
};
template <class T, class... Parameters>
struct std::coroutine_traits<mn::Enumerable<T>, Parameters...> {
  using promise_type = mn::detail::NativeGenerator<mn::Enumerable<T>, T>;
};
template <class T, class... Parameters>
struct std::coroutine_traits<mn::Machine<T>, Parameters...> {
  using promise_type = mn::detail::NativeGenerator<mn::Machine<T>, T>;
};
