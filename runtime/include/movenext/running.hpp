// For coroutines and behaviours. Where none is running, all but IsSkipping throw InvalidOperation.
#pragma once

#include <utility>

#include "clock.hpp"
#include "owner.hpp"

namespace mn {
namespace detail {

inline Run& RunningNow(const char* caller) {
  if (CurrentRun() == nullptr) Throw<InvalidOperation>(caller, " needs a running coroutine or behaviour");
  return *CurrentRun();
}

Scheduler& SchedulerOf(const Run& run) noexcept;
Index OwnerOf(const Run& run) noexcept;
const Clock& OwnersClock(const Run& run) noexcept;

inline const Clock& ClockOf(const Run& run) noexcept {
  return MN_DETAIL_LIKELY(run.clock != nullptr) ? *run.clock : OwnersClock(run);
}

}  // namespace detail

inline Scheduler& CurrentScheduler() {
  return detail::SchedulerOf(detail::RunningNow("mn::CurrentScheduler"));
}

/// The clock of the owner of whatever is running. Ask again after a suspension.
inline const Clock& Time() { return detail::ClockOf(detail::RunningNow("mn::Time")); }

/// Whether this is inside a FastForward, where a script should not play a sound or wait for a key.
bool IsSkipping() noexcept;

/// As Owner::StartCoroutine, on the owner of whatever is running. The coroutine may outlive its starter.
template <class Script>
detail::Started<Script> StartCoroutine(Script&& script) {
  const detail::Run& run = detail::RunningNow("mn::StartCoroutine");
  return detail::Start(run.core, detail::OwnerOf(run), std::forward<Script>(script), nullptr);
}

template <class Script>
detail::Started<Script> StartCoroutine(Script&& script, const Lock& lock) {
  const detail::Run& run = detail::RunningNow("mn::StartCoroutine");
  return detail::Start(run.core, detail::OwnerOf(run), std::forward<Script>(script), &lock);
}

}  // namespace mn
