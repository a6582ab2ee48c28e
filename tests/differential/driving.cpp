#include <cstdio>
#include <type_traits>
#include <utility>

#include "run_state.hpp"
#include "support.hpp"

namespace differential {
namespace {

// Abandoning at each suspension costs the square of their number.
constexpr int kMostSuspensions = 24;

template <class R>
void DriveRoutine(mn::Routine<R> routine) {
  if (AtSuspension() != Action::Resume) return;
  mn::Scheduler scheduler;
  scheduler.OnError([](std::string_view name, std::exception_ptr error) {
    std::printf("error in %.*s\n", static_cast<int>(name.size()), name.data());
    try {
      std::rethrow_exception(error);
    } catch (...) {
      NoteEscape();
    }
  });
  const mn::Coroutine<R> coroutine = scheduler.StartCoroutine(std::move(routine));
  while (!coroutine.IsDone()) {
    const Action action = AtSuspension();
    if (action == Action::Destroy) return;
    if (action == Action::Dispose) coroutine.Stop();
    std::puts("frame");
    PassOn(scheduler);
    scheduler.Tick(0.25);
  }
  std::printf("status %d\n", static_cast<int>(coroutine.Status()));
  if constexpr (!std::is_void_v<R>) {
    if (coroutine.Status() == mn::Status::Done) std::printf("result %d\n", Int(coroutine.Value()));
  }
}

}  // namespace

Action AtSuspension() {
  const int step = run.suspensions++;
  if (step != run.abandonAt && step < kMostSuspensions) return Action::Resume;
  const bool disposes = run.path.Below(2) == 0;
  std::puts(disposes ? "dispose" : "destroy");
  return disposes ? Action::Dispose : Action::Destroy;
}

void NoteYield(int value) { std::printf("yield %d\n", value); }

void NoteEnd(bool resumesAgain) { std::puts(resumesAgain ? "resumed after the end" : "end"); }

void NoteEscape() {
  try {
    throw;
  } catch (const Oops& oops) {
    std::printf("escaped Oops %d\n", oops.code);
  } catch (int code) {
    std::printf("escaped %d\n", code);
  }
}

void Drive(mn::Routine<> routine) { DriveRoutine(std::move(routine)); }
void Drive(mn::Routine<int> routine) { DriveRoutine(std::move(routine)); }
void Drive(mn::Routine<Quiet> routine) { DriveRoutine(std::move(routine)); }

}  // namespace differential
