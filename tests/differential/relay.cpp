#include "relay.hpp"

#include <cstdio>

namespace differential {
namespace {

long copies = 0;
long refusals = 0;

}  // namespace

bool NoteCopy(bool isPossible) {
  ++(isPossible ? copies : refusals);
  return isPossible;
}

void CheckCopyCounts() {
  constexpr long kEnoughToTell = 500;
  std::fprintf(stderr, "%ld copies, %ld refused\n", copies, refusals);
  if (refusals > kEnoughToTell && refusals > copies) Fail("most copies were refused");
}

void PassOn([[maybe_unused]] mn::Scheduler& scheduler) {
#if !defined(__cpp_impl_coroutine) && !defined(NEVER_CLONE)
  if (!run.plan.relays) return;
  const Copying copying;
  try {
    scheduler.Restore(scheduler.TakeSnapshot());
    NoteCopy(true);
  } catch (const mn::NotCopyable&) {
    NoteCopy(false);
  }
#endif
}

}  // namespace differential
