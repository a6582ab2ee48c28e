// The private members of the public classes that a save reads and a load writes.
#pragma once

#include "../schedule/core.hpp"
#include "movenext/scene.hpp"

namespace mn::detail::save {

struct Internals {
  /// Stands in a ScopedPause for the owner, where it is on a coroutine.
  static constexpr Index kOnCoroutine = ~Index{0};

  static Core* CoreOf(const Handle& handle) { return handle.core_; }
  static Index RootOf(const Handle& handle) { return handle.task_; }
  static Handle HandleOf(Core& core, Index root) { return {&core, root}; }

  // Until its coroutine exists, a loaded handle has only that one's number.
  static void Stage(Handle& handle, std::size_t number) {
    handle.task_ = static_cast<Index>(number);
    handle.isSaved_ = true;
  }
  static bool IsStaged(const Handle& handle) { return handle.core_ == nullptr && handle.isSaved_; }

  static Core* CoreOf(const AnyOwner& owner) { return owner.core_; }
  static Index IndexOf(const AnyOwner& owner) { return owner.Find(); }
  static OwnerId IdOf(const AnyOwner& owner) { return owner.id_; }
  static BehaviourState& StateOf(Behaviour& behaviour) { return behaviour.state_; }

  static Core* CoreOf(const ScopedPause& pause) { return pause.core_; }
  static Handle& CoroutineOf(ScopedPause& pause) { return pause.coroutine_; }
  static Index HoldOf(const ScopedPause& pause) { return pause.hold_; }

  /// Builds one that holds nothing yet.
  static ScopedPause& StagePause(void* at, Index owner) {
    auto& pause = *::new (at) ScopedPause(Coroutine<>());
    pause.hold_ = owner;
    return pause;
  }
  /// Its coroutine must have been bound.
  static void BeginPause(ScopedPause& pause, Core& core) {
    if (pause.core_ != nullptr || pause.hold_ == kNone) return;
    if (pause.hold_ == kOnCoroutine) return pause.HoldCoroutine();
    pause.Hold(AnyOwner(&core, pause.hold_));
  }
};

}  // namespace mn::detail::save
