#pragma once

#include <utility>

#include "coroutine.hpp"
#include "owner.hpp"

#define MN_DETAIL_PAUSE \
  MN_DETAIL_NODISCARD("with no name the pause ends at once: write mn::ScopedPause pause{...};")

namespace mn {

/// Pauses an owner or a coroutine for as long as any of these lives, whatever Resume() and other pauses do.
/// It may outlive both them and the scheduler.
///
/// One that is a coroutine's local goes and comes back with a snapshot. Any other is the game's own, and
/// holds through a restore.
class ScopedPause {
 public:
  ScopedPause() = delete;  // Write `mn::ScopedPause pause{owner};`, with a name.
  MN_DETAIL_PAUSE explicit ScopedPause(const detail::AnyOwner& owner) { Hold(owner); }
  MN_DETAIL_PAUSE explicit ScopedPause(Coroutine<> coroutine) : coroutine_(std::move(coroutine)) {
    HoldCoroutine();
  }
  ScopedPause(ScopedPause&& other) noexcept
      : coroutine_(std::move(other.coroutine_)),
        core_(std::exchange(other.core_, nullptr)),
        hold_(other.hold_) {}
  ScopedPause& operator=(ScopedPause other) noexcept {
    std::swap(coroutine_, other.coroutine_);
    std::swap(core_, other.core_);
    std::swap(hold_, other.hold_);
    return *this;
  }
  ~ScopedPause() {
    if (core_ != nullptr) Release();
  }

 private:
  template <class T, class Facts>
  friend struct detail::Row;
  friend struct detail::save::Internals;

  /// For copies of a frame.
  ScopedPause(const ScopedPause& original, detail::Copier& copier);

  void Hold(const detail::AnyOwner& owner);
  void HoldCoroutine();
  void Release() noexcept;

  Coroutine<> coroutine_;
  detail::Core* core_ = nullptr;
  detail::Index hold_ = detail::kNone;
};

namespace detail {

template <class Facts>
struct Row<ScopedPause, Facts> {
  static void Copy(void* to, const void* from, Copier& copier) {
    ::new (to) ScopedPause(*static_cast<const ScopedPause*>(from), copier);
  }
  static constexpr Type kType =
      detail::WithOwnMove<ScopedPause, false>({Type::Kind::Record, kPiecewise, 0, 0, nullptr, 0, &Copy});
};

}  // namespace detail
}  // namespace mn

#undef MN_DETAIL_PAUSE
