// Objects in the manner of Unity's MonoBehaviour, for programs with no engine of their own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <type_traits>
#include <utility>

#include "scheduler.hpp"

namespace mn {

class Behaviour;
class Scene;

namespace detail {

enum class FrameMoment : std::uint8_t;

using Callback = void (Behaviour::*)();

/// What a snapshot has of a behaviour, besides what it has of any owner.
struct BehaviourState {
  bool enabled = true;
  bool live = false;  ///< The last of OnEnable and OnDisable to be called was OnEnable.
  bool started = false;
  bool retired = false;  ///< It has been destroyed, and is still to be deleted.
};

/// Tells the Behaviour under construction which scene it is for.
struct Construction;
MN_DETAIL_DECLARE_PER_THREAD(Construction*, CurrentConstruction);

struct Construction {
  Construction(Scene& target, Core& core) : scene(&target), run(core, kSchedulerOwner) {
    CurrentConstruction() = this;
  }
  ~Construction() { CurrentConstruction() = outer; }

  Scene* scene;  // Null once claimed.
  Run run;
  Construction* outer = CurrentConstruction();
};

}  // namespace detail

/// A Scheduler that also owns behaviours. `Tick` calls them in the order in which they were added.
/// An exception from a callback leaves `Tick` only after the frame is complete.
///
/// `Restore` deletes the behaviours that were added since its snapshot and brings back those that were
/// destroyed, with no callbacks. So a behaviour is deleted only when no snapshot names it.
class Scene : public Scheduler {
 public:
  Scene() { Observe(); }
  /// Stops every coroutine, then destroys the behaviours in the order in which they were added.
  ~Scene();

  /// Makes a `T`, which the scene owns, and calls its `OnEnable()`. Its constructor may start coroutines.
  template <class T, class... Arguments>
  T& Add(Arguments&&... arguments) {
    static_assert(std::is_base_of_v<Behaviour, T>, "Scene::Add needs a class derived from mn::Behaviour");
    detail::ThrowIfRefused(RefuseOtherRuntime());
    T* behaviour = nullptr;
    {
      const detail::Construction construction(*this, *core_);
      behaviour = new T(std::forward<Arguments>(arguments)...);
    }
    detail::RethrowIfAny(Admit(*behaviour));
    return *behaviour;
  }

  /// Stops its coroutines and calls `OnDisable()` now. It is deleted when the frame ends, or at once
  /// between frames unless a coroutine or a callback is running; but not while a snapshot names it. Harmless
  /// twice until then.
  void Destroy(Behaviour& behaviour) { detail::RethrowIfAny(Retire(behaviour)); }

 private:
  friend class Behaviour;
  friend struct detail::SceneRollback;

  struct List {
    Behaviour* first = nullptr;
    Behaviour* last = nullptr;
  };

  void Observe() noexcept;
  detail::Refusal RefuseOtherRuntime() const noexcept;
  void Adopt(Behaviour& behaviour) noexcept;
  void Forget(Behaviour& behaviour) noexcept;
  void Link(Behaviour& behaviour, List& list) noexcept;
  static void Unlink(Behaviour& behaviour) noexcept;

  // These return a callback's exception, unless it can wait for the end of a frame.
  std::exception_ptr Admit(Behaviour& behaviour);
  std::exception_ptr Retire(Behaviour& behaviour);
  std::exception_ptr ChangeActive(Behaviour& behaviour, bool active);
  std::exception_ptr ChangeEnabled(Behaviour& behaviour, bool enabled);
  std::exception_ptr ReportEnabled(Behaviour& behaviour);
  std::exception_ptr Invoke(Behaviour& behaviour, detail::Callback callback);

  void OnMoment(detail::FrameMoment moment);
  void OnSwitched(detail::Index top, bool hasTopToo);
  void StartNewcomers();
  void InvokeAll(detail::Callback callback);
  static Behaviour* Merge(Behaviour* heap, Behaviour* other) noexcept;
  void PutOffDeleting(Behaviour& behaviour) noexcept;
  Behaviour* TakeRetired() noexcept;
  void DeleteRetired();
  void Delete(Behaviour& behaviour);
  void BringBack(Behaviour& behaviour) noexcept;

  List present_;
  // Those that only snapshots keep: in the order in which they went, and those whose adding has been undone.
  List destroyed_;
  List rolledBack_;
  Behaviour* retired_ =
      nullptr;               // A heap of the present that are to be deleted, with the first added on top.
  std::uint64_t links_ = 0;  // Dates each move to a list.
};

/// The base of a scene's objects, which only `Scene::Add` makes. It owns the coroutines that it starts.
class Behaviour : public Owner {
 public:
  ~Behaviour() override { scene_.Forget(*this); }

  /// Once, at the top of its first active and enabled frame, before any of the next three.
  virtual void Start() {}
  virtual void FixedUpdate() {}
  virtual void Update() {}
  virtual void LateUpdate() {}
  /// Called as it becomes, and stops being, both active and enabled.
  virtual void OnEnable() {}
  virtual void OnDisable() {}

  /// False stops its callbacks, and its coroutines for good.
  void SetActive(bool active) final { detail::RethrowIfAny(scene_.ChangeActive(*this, active)); }

  /// False stops only its callbacks.
  void SetEnabled(bool enabled) { detail::RethrowIfAny(scene_.ChangeEnabled(*this, enabled)); }
  bool IsEnabled() const noexcept { return state_.enabled; }

  Scene& GetScene() const noexcept { return scene_; }

 protected:
  Behaviour() : Behaviour(ClaimScene()) {}

 private:
  friend class Scene;
  friend struct detail::save::Internals;
  friend struct detail::SceneRollback;

  explicit Behaviour(Scene& target) : Owner(target), scene_(target) { scene_.Adopt(*this); }

  static Scene& ClaimScene() {
    detail::Construction* construction = detail::CurrentConstruction();
    if (construction == nullptr || construction->scene == nullptr) {
      detail::Throw<InvalidOperation>("a Behaviour must be made by Scene::Add");
    }
    return *std::exchange(construction->scene, nullptr);
  }

  // A pointer, so that it is compiled in the exception mode of the behaviour and not of the library.
  std::exception_ptr (*invoke_)(Behaviour&, detail::Callback) =
      [](Behaviour& self, detail::Callback callback) { return detail::Guarded([&] { (self.*callback)(); }); };
  Scene& scene_;
  Scene::List* list_ = nullptr;
  Behaviour* previous_ = nullptr;
  Behaviour* next_ = nullptr;
  Behaviour* left_ = nullptr;  // In the heap of the retired.
  Behaviour* right_ = nullptr;
  std::uint64_t addedAt_ = 0;
  std::uint64_t linkedAt_ = 0;
  std::size_t snapshots_ = 0;  // That name it.
  detail::BehaviourState state_;
  /// Why it is being deleted later than it would have been with no snapshots, if it is.
  enum class Delay : std::uint8_t { None, Destroyed, RolledBack } delay_ = Delay::None;
  bool constructed_ = false;
  bool wanted_ = false;  // By the snapshot that is being restored.
};

}  // namespace mn
