// Objects in the manner of Unity's MonoBehaviour, for programs with no engine of their own.
#pragma once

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

/// Tells the Behaviour under construction which scene it is for.
struct Construction;
inline thread_local Construction* currentConstruction = nullptr;

struct Construction {
  Construction(Scene& target, Core& core) : scene(&target), run(core, kSchedulerOwner) {
    currentConstruction = this;
  }
  ~Construction() { currentConstruction = outer; }

  Scene* scene;  // Null once claimed.
  Run run;
  Construction* outer = currentConstruction;
};

}  // namespace detail

/// A Scheduler that also owns behaviours. `Tick` calls them in the order in which they were added.
/// An exception from a callback leaves `Tick` only after the frame is complete.
class Scene : public Scheduler {
 public:
  Scene() { Observe(); }
  /// Stops every coroutine, then destroys the behaviours in the order in which they were added.
  ~Scene();

  /// Makes a `T`, which the scene owns, and calls its `OnEnable()`. Its constructor may start coroutines.
  template <class T, class... Arguments>
  T& Add(Arguments&&... arguments) {
    static_assert(std::is_base_of_v<Behaviour, T>, "Scene::Add needs a class derived from mn::Behaviour");
    T* behaviour = nullptr;
    {
      const detail::Construction construction(*this, *core_);
      behaviour = new T(std::forward<Arguments>(arguments)...);
    }
    detail::RethrowIfAny(Admit(*behaviour));
    return *behaviour;
  }

  /// Stops its coroutines and calls `OnDisable()` now. It is deleted when the frame ends, or at once
  /// between frames unless a coroutine or a callback is running. Harmless twice until then.
  void Destroy(Behaviour& behaviour) { detail::RethrowIfAny(Retire(behaviour)); }

 private:
  friend class Behaviour;

  void Observe() noexcept;
  void Link(Behaviour& behaviour) noexcept;
  void Unlink(Behaviour& behaviour) noexcept;

  // These return a callback's exception, unless it can wait for the end of a frame.
  std::exception_ptr Admit(Behaviour& behaviour);
  std::exception_ptr Retire(Behaviour& behaviour);
  std::exception_ptr ChangeActive(Behaviour& behaviour, bool active);
  std::exception_ptr ReportEnabled(Behaviour& behaviour);
  std::exception_ptr Invoke(Behaviour& behaviour, detail::Callback callback);

  void OnMoment(detail::FrameMoment moment);
  void StartNewcomers();
  void InvokeAll(detail::Callback callback);
  void DeleteRetired();
  void Delete(Behaviour& behaviour);

  Behaviour* first_ = nullptr;
  Behaviour* last_ = nullptr;
  bool hasRetired_ = false;
};

/// The base of a scene's objects, which only `Scene::Add` makes. It owns the coroutines that it starts.
class Behaviour : public Owner {
 public:
  ~Behaviour() override { scene_.Unlink(*this); }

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
  void SetEnabled(bool enabled) {
    enabled_ = enabled;
    detail::RethrowIfAny(scene_.ReportEnabled(*this));
  }
  bool IsEnabled() const noexcept { return enabled_; }

  Scene& GetScene() const noexcept { return scene_; }

 protected:
  Behaviour() : Behaviour(ClaimScene()) {}

 private:
  friend class Scene;

  explicit Behaviour(Scene& target) : Owner(target), scene_(target) { scene_.Link(*this); }

  static Scene& ClaimScene() {
    detail::Construction* construction = detail::currentConstruction;
    if (construction == nullptr || construction->scene == nullptr) {
      detail::Throw<InvalidOperation>("a Behaviour must be made by Scene::Add");
    }
    return *std::exchange(construction->scene, nullptr);
  }

  // A pointer, so that it is compiled in the exception mode of the behaviour and not of the library.
  std::exception_ptr (*invoke_)(Behaviour&, detail::Callback) =
      [](Behaviour& self, detail::Callback callback) { return detail::Guarded([&] { (self.*callback)(); }); };
  Scene& scene_;
  Behaviour* previous_ = nullptr;
  Behaviour* next_ = nullptr;
  bool enabled_ = true;
  bool constructed_ = false;
  bool live_ = false;  // The last of OnEnable and OnDisable to be called was OnEnable.
  bool started_ = false;
  bool retired_ = false;
};

}  // namespace mn
