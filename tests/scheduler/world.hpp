// What the scheduler's tests share: a scene with a trace of "frame:text" entries, and small routines.
#pragma once

#include <doctest/doctest.h>

#include <exception>
#include <movenext/movenext.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

inline std::string MessageOf(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& exception) {
    return exception.what();
  }
}

struct World {
  World() {
    current = this;
    scene.OnError([this](std::string_view name, const std::exception_ptr& error) {
      Add(std::string(name) + "!" + MessageOf(error));
    });
  }

  void Add(const std::string& text) {
    trace += (trace.empty() ? "" : " ") + std::to_string(scene.Time().frameCount) + ":" + text;
  }

  /// Runs some frames, and returns what has been logged since the last call.
  std::string Play(int frames, double dt = 0.25) {
    while (frames-- > 0) scene.Tick(dt);
    return std::exchange(trace, {});
  }

  static inline World* current = nullptr;
  std::string trace;
  mn::Scene scene;
};

inline void Log(const std::string& text) { World::current->Add(text); }
inline int Frame() { return static_cast<int>(World::current->scene.Time().frameCount); }

/// Logs "~name" when it is destroyed.
struct Local {
  const char* name;
  ~Local() { Log(std::string("~") + name); }
};

/// A condition that is over from a given frame on.
struct UntilFrame {
  int frame;
  bool KeepWaiting() const { return Frame() < frame; }
};

/// Logs `name` in each of the frames to come.
mn::Routine<> Loop(const char* name);
/// Holds a Local, waits, logs `name` and returns `frames`.
mn::Routine<int> Work(const char* name, int frames);
/// Holds a Local, waits, and throws `name`.
mn::Routine<> Fail(const char* name, int frames);
/// Logs `name` without suspending.
mn::Routine<> Say(const char* name);

// A reference for `Wait` uses the caller's object in place.

template <class Wait>
MN_GENERATOR mn::Routine<> Yield(Wait wait, const char* name) {
  try {
    co_yield wait;
    Log(name);
  } catch (const std::exception& error) {
    Log(std::string("caught ") + error.what());
  }
}

template <class Wait>
MN_GENERATOR mn::Routine<> Await(Wait wait, const char* name) {
  try {
    co_await wait;
    Log(name);
  } catch (const std::exception& error) {
    Log(std::string("caught ") + error.what());
  }
}

template <class Wait, class Result>
MN_GENERATOR mn::Routine<> Store(Wait wait, Result* result) {
  *result = co_await wait;
}

/// Waits, calls `action`, logs "acted", and logs "went on" if it survives a co_await that need not suspend.
template <class Wait, class Action>
MN_GENERATOR mn::Routine<> Act(Wait wait, Action action) {
  co_await wait;
  action();
  Log("acted");
  co_await mn::WaitForFrames(0);
  Log("went on");
}

/// Waits, and then calls `action`.
template <class Wait, class Action>
MN_GENERATOR mn::Routine<> After(Wait wait, Action action) {
  co_await wait;
  action();
}

/// Calls `action` when it is stopped.
template <class Action>
MN_GENERATOR mn::Routine<> OnStop(Action action) {
  mn::Finally<Action> guard{action};
  co_yield mn::WaitForSeconds(1e9);
}
