#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "detail/error_handler.hpp"
#include "detail/frames/describing.hpp"
#include "detail/frames/quiet.hpp"
#include "detail/routine_block.hpp"
#include "detail/waits/copies.hpp"
#include "detail/waits/wait_traits.hpp"
#include "lock.hpp"

namespace mn {

class ScopedPause;

enum class Status : std::uint8_t { Running, Paused, Done, Stopped, Failed };

/// Thrown for the result of a coroutine that was stopped.
class MN_DETAIL_VISIBLE CoroutineStopped : public Error {
 public:
  using Error::Error;
};

namespace detail {

/// The part of a Coroutine that does not depend on its result. It pins the coroutine's row in the
/// scheduler's table, so the row never comes to mean another coroutine.
class Handle {
 public:
  Handle() = default;
  Handle(const Handle& other) noexcept : Handle(other.core_, other.task_) {}
  Handle(Handle&& other) noexcept
      : core_(std::exchange(other.core_, nullptr)), task_(other.task_), isSaved_(other.isSaved_) {}
  Handle& operator=(Handle other) noexcept {
    std::swap(core_, other.core_);
    std::swap(task_, other.task_);
    std::swap(isSaved_, other.isSaved_);
    return *this;
  }
  ~Handle() {
    if (core_ != nullptr) Unpin();
  }

  mn::Status Status() const noexcept;
  /// True once it is `Done`, `Stopped` or `Failed`.
  bool IsDone() const noexcept { return Status() >= mn::Status::Done; }

  /// Destroys its locals, innermost first, before returning. One that is running now goes on to its next
  /// `co_yield` or `co_await` and ends there. Safe from anywhere, and harmless once it has ended.
  void Stop() const noexcept;

  /// A paused coroutine is neither resumed nor polled, and its frame and timer waits keep what remained.
  /// This is a flag, not a count, and is separate from its owner's.
  void Pause() const noexcept;
  void Resume() const noexcept;

  /// Skips a cutscene. Runs this coroutine, and those that it waits on, in frames of their own that are `dt`
  /// long whatever the time scales. Nothing else runs, and the scheduler's clocks do not move. True if it has
  /// ended. False if it is paused, waits for what only others can bring about, or has run for 600 seconds.
  ///
  /// Throws InvalidOperation inside a frame or a coroutine, and unless `dt` is finite and more than 0.
  bool FastForward(double dt = 1 / 60.0) const {
    std::exception_ptr ofHandler;
    bool hasEnded = true;
    ThrowIfRefused(TryFastForward(dt, hasEnded, ofHandler));
    RethrowIfAny(std::move(ofHandler));
    return hasEnded;
  }

  /// Its status, and each function on its stack with its file, line, wait and live locals. It is for people:
  /// its layout may change.
  std::string Describe() const { return DescribeWith(&PrintGuarded); }

 protected:
  bool IsOnlyHandle() const noexcept;

  /// The block that holds the result. Throws unless the coroutine is `Done`.
  void* ResultBlock() const {
    switch (Status()) {
      case mn::Status::Done: return Block();
      case mn::Status::Stopped: Throw<CoroutineStopped>("the coroutine was stopped, so it has no value");
      case mn::Status::Failed:
        RethrowIfAny(Failure());
        Throw<Error>("the coroutine ", FailureWithoutExceptions(Failure()));
      default: Throw<InvalidOperation>("the coroutine has not ended, so it has no value yet");
    }
  }

 private:
  friend class Core;
  friend class mn::ScopedPause;
  friend struct Inspection;
  friend struct save::Internals;
  friend struct WaitAccess;

  Handle(Core* core, Index task) noexcept;
  void Unpin() noexcept;
  Refusal TryFastForward(double dt, bool& hasEnded, std::exception_ptr& ofHandler) const;
  std::string DescribeWith(GuardedPrint print) const;
  void* Block() const noexcept;
  std::exception_ptr Failure() const noexcept;
  Request ToRequest() const { return Request::On(Request::Kind::Handle, this); }

  Core* core_ = nullptr;
  Index task_ = kNone;
  bool isSaved_ = false;  // It is a snapshot's copy.
};

}  // namespace detail

/// A handle to a started coroutine. It may be copied, dropped, or kept after the scheduler is gone, all on
/// the scheduler's thread. A default one is `Stopped`.
///
/// Waiting on it is over when the coroutine has ended, and `co_await` gives `Value()`. For an rvalue it gives
/// the result by value: moved out of the only handle, which is left `Stopped`, and otherwise copied. Where
/// that is not possible it throws InvalidOperation.
template <class R = void>
class Coroutine : public detail::Handle {
 public:
  Coroutine() = default;

  /// Any handle converts to `Coroutine<>`.
  template <class Other, class Self = R, std::enable_if_t<std::is_void_v<Self>, int> = 0>
  Coroutine(Coroutine<Other> other) : Handle(std::move(other)) {}

  /// The result, valid while a handle lives. Rethrows a failure; throws CoroutineStopped if it was stopped,
  /// and InvalidOperation if it has not ended.
  std::add_lvalue_reference_t<const R> Value() const {
    [[maybe_unused]] void* block = ResultBlock();
    if constexpr (!std::is_void_v<R>) return *detail::ResultSlot<R>::In(block).value;
  }

 private:
  friend struct detail::WaitAccess;
  std::add_lvalue_reference_t<const R> TakeResult(const detail::Run& /*run*/) const { return Value(); }

  template <class Result = R, std::enable_if_t<std::is_object_v<Result>, int> = 0>
  Result MoveResult(const detail::Run& /*run*/) {
    detail::Slot<Result>& result = detail::ResultSlot<Result>::In(ResultBlock()).value;
    if (IsOnlyHandle()) {
      const Coroutine last = std::move(*this);
      return result.Forward();
    }
    if constexpr (detail::Copies<Result>::value) {
      return *result;
    } else {
      detail::Throw<InvalidOperation>("the result cannot be copied, and another handle still has it");
    }
  }
};

/// Stops a coroutine when it is destroyed or assigned to, unless that is the work of a snapshot or a restore.
class ScopedCoroutine {
 public:
  ScopedCoroutine() = default;
  template <class R>
  MN_DETAIL_NODISCARD("with no name it stops the coroutine at once: write mn::ScopedCoroutine scoped{...};")
  ScopedCoroutine(Coroutine<R> coroutine) : coroutine_(std::move(coroutine)) {}
  ScopedCoroutine(ScopedCoroutine&& other) noexcept = default;
  ScopedCoroutine& operator=(ScopedCoroutine other) noexcept {
    std::swap(coroutine_, other.coroutine_);
    other.Release().Stop();
    return *this;
  }
  ~ScopedCoroutine() {
    if (!detail::IsQuiet()) coroutine_.Stop();
  }

  const Coroutine<>& Get() const noexcept { return coroutine_; }
  /// Gives the coroutine up without stopping it.
  Coroutine<> Release() noexcept { return std::move(coroutine_); }

 private:
  Coroutine<> coroutine_;
};

namespace detail {

template <class R, class Facts>
struct Row<Coroutine<R>, Facts> : RowOfValue<Handle> {};
template <class Facts>
struct Row<ScopedCoroutine, Facts> : RowOfWrapper<ScopedCoroutine, Coroutine<>, Known<>, kPiecewise> {};

}  // namespace detail

}  // namespace mn
