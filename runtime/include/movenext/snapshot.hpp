#pragma once

#include <cstddef>
#include <exception>
#include <utility>

#include "detail/frames/copier.hpp"
#include "detail/frames/types.hpp"
#include "detail/guarded.hpp"

namespace mn {

namespace detail {
class Rollback;
struct SavedState;
}  // namespace detail

/// All that a scheduler held at one moment between frames: see Scheduler::TakeSnapshot. Copies share one
/// saved state. Like a handle, it belongs to its scheduler's thread and may outlive the scheduler.
class Snapshot {
 public:
  /// An empty snapshot, as a moved-from one also is.
  Snapshot() noexcept = default;
  Snapshot(const Snapshot& other) noexcept;
  Snapshot(Snapshot&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
  Snapshot& operator=(Snapshot other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  /// Destroys the copies of locals, which fires no Finally and no ScopedCoroutine.
  ~Snapshot();

  /// False if it is empty.
  explicit operator bool() const noexcept { return state_ != nullptr; }

 private:
  friend class detail::Rollback;

  detail::SavedState* state_ = nullptr;
};

namespace detail {

template <class Facts>
struct Row<Snapshot, Facts> : RowOfValue<Snapshot> {};

}  // namespace detail
}  // namespace mn
