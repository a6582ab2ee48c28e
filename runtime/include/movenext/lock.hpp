#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "detail/frames/types.hpp"
#include "errors.hpp"

namespace mn {

/// The failure of a coroutine that stood in a lock's queue for its whole timeout.
class MN_DETAIL_VISIBLE LockTimeout : public Error {
 public:
  using Error::Error;
};

namespace detail {

class Core;

/// A copy of a string in pooled memory, so that an id of any length allocates nothing once warm.
class LockId {
 public:
  LockId() = default;
  explicit LockId(std::string_view text);
  LockId(const LockId& other) : LockId(other.Text()) {}
  LockId(LockId&& other) noexcept
      : text_(std::exchange(other.text_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  LockId& operator=(LockId other) noexcept {
    std::swap(text_, other.text_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~LockId();

  std::string_view Text() const { return {text_, size_}; }

 private:
  char* text_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace detail

/// Given to `StartCoroutine`, lets one coroutine of each owner hold `id` at a time, until it ends.
class Lock {
 public:
  /// Queues the coroutine, first come first served. It begins in the first condition pass after the
  /// release, or fails with LockTimeout after `timeout` scaled seconds. With a timeout of 0 and the lock
  /// held, it is `Stopped` at once. A NaN or negative timeout throws InvalidOperation.
  explicit Lock(std::string_view id, double timeout = 10) : id_(id), timeout_(timeout) {
    if (!(timeout >= 0)) detail::Throw<InvalidOperation>("a lock's timeout cannot be NaN or negative");
  }

  /// Stops the holder and its queue, and starts the coroutine at once.
  static Lock Replace(std::string_view id) {
    Lock lock(id);
    lock.replaces_ = true;
    return lock;
  }

 private:
  friend class detail::Core;

  detail::LockId id_;
  double timeout_;
  bool replaces_ = false;
};

namespace detail {
template <class Facts>
struct Row<Lock, Facts> : RowOfValue<Lock> {};
}  // namespace detail

}  // namespace mn
