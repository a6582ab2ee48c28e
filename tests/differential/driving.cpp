#include <cstdio>

#include "run_state.hpp"
#include "support.hpp"

namespace differential {

Stage::Stage() {
  run.isRoutine = true;
  run.scheduler = &scheduler;
  scheduler.OnError([](std::string_view name, std::exception_ptr error) {
    std::printf("error in %.*s\n", static_cast<int>(name.size()), name.data());
    try {
      std::rethrow_exception(error);
    } catch (...) {
      NoteEscape();
    }
  });
}

Stage::~Stage() { run.scheduler = nullptr; }

bool Stage::GivesResult(const mn::Coroutine<>& coroutine) {
  while (!coroutine.IsDone()) {
    const Action action = AtSuspension();
    if (action == Action::Destroy) return false;
    if (action == Action::Dispose) coroutine.Stop();
    std::puts("frame");
    PassOn(scheduler);
    scheduler.Tick(0.25);
  }
  std::printf("status %d\n", static_cast<int>(coroutine.Status()));
  return coroutine.Status() == mn::Status::Done;
}

Action AtSuspension() {
  const int step = run.suspensions++;
  if (run.tally != 0) std::printf("tally %d\n", run.tally);
  if (step <= kMostSuspensions) run.throwPointsBefore[step] = run.throwPoints;
  if (step != run.plan.abandonAt && step < kMostSuspensions) return Action::Resume;
  std::puts(run.plan.disposes ? "dispose" : "destroy");
  return run.plan.disposes ? Action::Dispose : Action::Destroy;
}

void NoteResult(int value) { std::printf("result %d\n", value); }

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

}  // namespace differential
