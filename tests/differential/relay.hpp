// In a run that relays, a copy takes the place of the generator at each suspension, and the original is
// destroyed. The rest of the run must not show it.
#pragma once

#include <movenext/movenext.hpp>

#include "run_state.hpp"

namespace differential {

/// While one exists, what is destroyed logs nothing and fires no Finally.
class Copying {
 public:
  Copying() { run.isCopying = true; }
  Copying(const Copying&) = delete;
  Copying& operator=(const Copying&) = delete;
  ~Copying() { run.isCopying = false; }

 private:
  mn::detail::Quiet quiet_;
};

/// Counts the answer, and returns it.
bool NoteCopy(bool isPossible);
/// Fails if so many copies were refused that the runs prove little.
void CheckCopyCounts();

template <class Generator>
class Relay {
 public:
  explicit Relay(Generator& first) : first_(first) {}
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() { delete copy_; }

  Generator* operator->() const { return copy_ != nullptr ? copy_ : &first_; }

  void PassOn() {
#if !defined(__cpp_impl_coroutine) && !defined(NEVER_CLONE)
    if (!run.plan.relays || !NoteCopy((*this)->CanClone())) return;
    const Copying copying;
    auto* const next = new Generator((*this)->Clone());
    first_.Dispose();
    delete std::exchange(copy_, next);
#endif
  }

 private:
  Generator& first_;
  Generator* copy_ = nullptr;  // On the heap, where ASan sees any use of the one before.
};

/// Saves and restores, which destroys and rebuilds every frame.
void PassOn(mn::Scheduler& scheduler);

}  // namespace differential
