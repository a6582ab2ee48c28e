#pragma once

#include <string_view>

#include "detail/frames/types.hpp"
#include "detail/pooled_text.hpp"
#include "errors.hpp"

namespace mn {

/// The failure of a coroutine that stood in a lock's queue for its whole timeout.
class MN_DETAIL_VISIBLE LockTimeout : public Error {
 public:
  using Error::Error;
};

namespace detail {
class Core;
}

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
  friend struct detail::SaveAccess;

  detail::PooledText id_;
  double timeout_;
  bool replaces_ = false;
};

namespace detail {
template <class Facts>
struct Row<Lock, Facts> : RowOfValue<Lock> {};
}  // namespace detail

}  // namespace mn
