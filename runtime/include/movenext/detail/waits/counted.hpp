// Values that the scheduler keeps alive without knowing their types.
#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <utility>

namespace mn::detail {

struct Counted {
  void (*destroy)(Counted& self) noexcept;
  std::atomic<std::size_t> users{1};
};

/// What a wait on an event or a completion receives.
struct Message : Counted {
  std::exception_ptr error = nullptr;
  // The part of it that could be addresses.
  const void* words = nullptr;
  std::size_t wordCount = 0;
};

class CountedRef {
 public:
  CountedRef() = default;
  /// Takes one of its uses.
  explicit CountedRef(Counted* taken) noexcept : counted_(taken) {}
  CountedRef(const CountedRef& other) noexcept : counted_(other.counted_) {
    if (counted_ != nullptr) counted_->users.fetch_add(1, std::memory_order_relaxed);
  }
  CountedRef(CountedRef&& other) noexcept : counted_(std::exchange(other.counted_, nullptr)) {}
  CountedRef& operator=(CountedRef other) noexcept {
    std::swap(counted_, other.counted_);
    return *this;
  }
  ~CountedRef() {
    if (counted_ != nullptr && counted_->users.fetch_sub(1, std::memory_order_acq_rel) == 1)
      counted_->destroy(*counted_);
  }

  explicit operator bool() const noexcept { return counted_ != nullptr; }
  template <class Concrete>
  Concrete& As() const noexcept {
    return static_cast<Concrete&>(*counted_);
  }

 private:
  Counted* counted_ = nullptr;
};

}  // namespace mn::detail
