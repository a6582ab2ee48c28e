#pragma once

#include <cstddef>
#include <exception>
#include <utility>

#include "detail/frame_copy.hpp"
#include "detail/guarded.hpp"

namespace mn {

namespace detail {
class Core;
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
  friend class detail::Core;

  detail::SavedState* state_ = nullptr;
};

namespace detail {

template <class Known>
struct Anatomy<Snapshot, Known> : SelfContained<Snapshot> {};

/// How the compiled library runs copy constructors. Each returns what was thrown.
struct Copiers {
  std::exception_ptr (*frame)(const Shape& shape, void* to, const void* from) noexcept;
  std::exception_ptr (*field)(const FieldShape& shape, void* to, const void* from) noexcept;
};

/// What went wrong in taking or restoring a snapshot, if anything did.
struct SnapshotFailure {
  Refusal refusal = nullptr;
  Obstacle obstacle{};
  std::exception_ptr error{};
};

inline namespace MN_DETAIL_EXCEPTION_MODE {

inline Copiers GuardedCopiers() {
  return {[](const Shape& shape, void* to, const void* from) noexcept {
            return Guarded([&] { CopyFrame(shape, to, from); });
          },
          [](const FieldShape& shape, void* to, const void* from) noexcept {
            return Guarded([&] { shape.copy(to, from); });
          }};
}

inline void ThrowIfFailed(SnapshotFailure failure) {
  ThrowIfRefused(failure.refusal);
  ThrowIfObstructed(failure.obstacle, "take a snapshot of");
  RethrowIfAny(std::move(failure.error));
}

}  // namespace MN_DETAIL_EXCEPTION_MODE
}  // namespace detail
}  // namespace mn
