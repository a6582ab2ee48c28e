// The leanest C++20 coroutine types that do each job: no checks, no exceptions, nothing virtual.
#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <new>
#include <utility>

#define BENCH_INLINE [[gnu::always_inline]]

namespace bench {

/// Frames come from the global operator new, unless the compiler elides the allocation.
struct OnHeap {};

/// Frames come from free lists that are carved out of slabs, so that neighbours are dense. One thread only.
struct Pooled {
  BENCH_INLINE static void* operator new(std::size_t size) {
    const std::size_t grains = (size + kGrain - 1) / kGrain;
    if (grains >= kSizes) return ::operator new(size);
    if (Unused* frame = lists[grains]) {
      lists[grains] = frame->next;
      return frame;
    }
    return Carve(grains * kGrain);
  }

  BENCH_INLINE static void operator delete(void* frame, std::size_t size) {
    const std::size_t grains = (size + kGrain - 1) / kGrain;
    if (grains >= kSizes) return ::operator delete(frame);
    lists[grains] = ::new (frame) Unused{lists[grains]};
  }

  struct Unused {
    Unused* next;
  };

  [[gnu::noinline]] static void* Carve(std::size_t size) {
    if (room < size) {
      room = kSlabSize;
      slab = static_cast<char*>(::operator new(kSlabSize));
    }
    room -= size;
    return std::exchange(slab, slab + size);
  }

  static constexpr std::size_t kGrain = 16, kSizes = 32, kSlabSize = 1 << 20;
  static inline Unused* lists[kSizes] = {};
  static inline char* slab = nullptr;
  static inline std::size_t room = 0;
};

template <class Memory>
struct LeanPromise : Memory {
  BENCH_INLINE std::suspend_always initial_suspend() const noexcept { return {}; }
  BENCH_INLINE std::suspend_always final_suspend() const noexcept { return {}; }
  BENCH_INLINE void return_void() const noexcept {}
  void unhandled_exception() const noexcept { std::terminate(); }
};

template <class Memory>
class Generator {
 public:
  struct promise_type : LeanPromise<Memory> {
    BENCH_INLINE Generator get_return_object() { return Generator(Handle::from_promise(*this)); }
    BENCH_INLINE std::suspend_always yield_value(int value) noexcept {
      current = value;
      return {};
    }
    int current;
  };

  Generator(Generator&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  BENCH_INLINE ~Generator() {
    if (handle_) handle_.destroy();
  }

  BENCH_INLINE bool MoveNext() {
    handle_.resume();
    return !handle_.done();
  }
  BENCH_INLINE int Current() const { return handle_.promise().current; }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  BENCH_INLINE explicit Generator(Handle handle) : handle_(handle) {}

  Handle handle_;
};

/// A bare handle, which whoever holds it must destroy.
template <class Memory>
struct Task {
  struct promise_type : LeanPromise<Memory> {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
  };
  std::coroutine_handle<> handle;
};

}  // namespace bench
